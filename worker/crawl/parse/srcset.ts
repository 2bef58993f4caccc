/** A URL runs to white space. Unless it ends in a comma, descriptors follow, up to a comma outside brackets. */
const CANDIDATE = /[^\t\n\f\r ,][^\t\n\f\r ]*/g;
const DESCRIPTOR_MARK = /\([^)]*\)?|,/g;

/** The URLs of a `srcset`, as the HTML standard splits them. */
export function* srcsetUrls(value: string): Generator<string> {
  for (let at = 0; ; ) {
    CANDIDATE.lastIndex = at;
    const word = CANDIDATE.exec(value)?.[0];
    if (word === undefined) return;
    let length = word.length;
    while (word[length - 1] === ",") length--;
    at = length < word.length ? CANDIDATE.lastIndex : afterDescriptors(value, CANDIDATE.lastIndex);
    yield word.slice(0, length);
  }
}

function afterDescriptors(value: string, from: number): number {
  DESCRIPTOR_MARK.lastIndex = from;
  for (let mark = DESCRIPTOR_MARK.exec(value); mark; mark = DESCRIPTOR_MARK.exec(value)) {
    if (mark[0] === ",") return DESCRIPTOR_MARK.lastIndex;
  }
  return value.length;
}
