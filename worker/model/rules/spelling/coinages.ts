import { wordsIn } from "../../text.ts";

const PREFIXES = wordsIn("un re de non pre sub mis co multi");
const SUFFIXES = wordsIn("s er ers ing ed able ly ness ize ise ish less");
/** "Copys" and "useing" are misspelt, not coined. */
const BADLY_JOINED = /[^aeiou]y(s|ed|er)$|e(ing|ed|er)$/;
const SHORTEST_STEM = 4;
const SHORTEST_PART = 3;

/** Whether writers would make this word of others, as with "unescaped", "parsers" or "hostname". */
export function isCoinage(word: string, isWord: (part: string) => boolean): boolean {
  const isStem = (part: string): boolean => part.length >= SHORTEST_STEM && isWord(part);
  const isPart = (part: string): boolean => part.length >= SHORTEST_PART && isWord(part);
  function hasSuffix(suffix: string): boolean {
    if (!word.endsWith(suffix) || BADLY_JOINED.test(word)) return false;
    const stem = word.slice(0, -suffix.length);
    return isStem(stem) || (/^[aei]/.test(suffix) && isStem(`${stem}e`));
  }
  return (
    PREFIXES.some(
      (prefix) => word === prefix || (word.startsWith(prefix) && isStem(word.slice(prefix.length))),
    ) ||
    SUFFIXES.some(hasSuffix) ||
    Array.from(word).some((_, at) => isStem(word.slice(0, at)) && isPart(word.slice(at)))
  );
}

/** As "getter" and "getters" are, or "deallocate" and "deallocated". */
export function areFormsOfOneWord(a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  return longer.startsWith(shorter) && /[^sy]s$|ed$/.test(longer) && !BADLY_JOINED.test(longer);
}
