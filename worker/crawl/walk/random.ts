/** From 0 up to 1, like Math.random. */
export type Random = () => number;

/** A counter scrambled by MurmurHash3's finaliser, so that neighbouring seeds have nothing in common. */
export function seeded(seed: number, stream: number): Random {
  let state = scramble(scramble(seed) + stream);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return scramble(state) / 2 ** 32;
  };
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

export function oneOf<Item>(items: readonly Item[], random: Random): Item | undefined {
  return items[Math.floor(random() * items.length)];
}

/** A shuffle in which an item comes first as often as its weight says (Efraimidis and Spirakis). */
export function shuffled<Item>(
  items: Iterable<Item>,
  weightOf: (item: Item) => number,
  random: Random,
): Item[] {
  return Array.from(items, (item) => ({ item, key: -Math.log(1 - random()) / weightOf(item) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
