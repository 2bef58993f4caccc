export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Adds one to a key's count, and returns the new count. */
export function tally<Key>(counts: Map<Key, number>, key: Key): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}

/** `Map.groupBy`, which Node 20 lacks. Items without a key are left out. */
export function groupBy<Key, Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key | undefined,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) append(groups, key, item);
  }
  return groups;
}

/** The text that a list has most often. Of several, the first to get there. */
export function commonest(values: Iterable<string>): string {
  const counts = new Map<string, number>();
  let best = "";
  for (const value of values) if (tally(counts, value) > (counts.get(best) ?? 0)) best = value;
  return best;
}

/** Gives a function that works each answer out only once. */
export function remembering<Answer>(answerTo: (key: string) => Answer): (key: string) => Answer {
  const answers = new Map<string, Answer>();
  return (key) => {
    const known = answers.get(key);
    if (known !== undefined || answers.has(key)) return known as Answer;
    const answer = answerTo(key);
    answers.set(key, answer);
    return answer;
  };
}

/** The same numbers in an array of at least this length. */
export function withRoom<Numbers extends Uint8Array | Uint16Array | Int32Array>(
  numbers: Numbers,
  length: number,
  Kind: new (length: number) => Numbers,
): Numbers {
  if (length <= numbers.length) return numbers;
  const larger = new Kind(2 ** Math.ceil(Math.log2(length)));
  larger.set(numbers);
  return larger;
}
