/** How a word was mistyped. A letter is `confused` with one that sounds alike or lies beside it on a keyboard. */
export type Mistake = "swapped" | "doubling" | "confused" | "dropped" | "added" | "replaced";

export interface Edit {
  fix: string;
  mistake: Mistake;
  /** Where in the mistyped word it lies. */
  at: number;
}

/** Any two neighbours in one of these are easily confused: the rows of keys, and then sounds. */
const ALIKE = "qwertyuiop asdfghjkl zxcvbnm aeiao eo eu au ou iy dt szc sck bp fv gj";
const CONFUSED = new Set(Array.from(ALIKE, (_, at) => ALIKE.slice(at, at + 2)));

/** All that lies one edit from a word, with these letters to choose from. */
export function* editsOf(word: string, letters: Iterable<string>): Generator<Edit> {
  for (let at = 0; at <= word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at + 1)];
    const [before, here, next] = [word.charAt(at - 1), word.charAt(at), word.charAt(at + 1)];
    if (next && next !== here) yield { fix: head + next + here + tail.slice(1), mistake: "swapped", at };
    if (here && here !== next)
      yield { fix: head + tail, mistake: here === before ? "doubling" : "added", at };
    for (const letter of letters) {
      if (letter === here) continue;
      yield { fix: head + letter + here + tail, mistake: letter === before ? "doubling" : "dropped", at };
      if (!here) continue;
      const isAlike = CONFUSED.has(here + letter) || CONFUSED.has(letter + here);
      yield { fix: head + letter + tail, mistake: isAlike ? "confused" : "replaced", at };
    }
  }
}
