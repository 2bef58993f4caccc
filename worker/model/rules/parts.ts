// A page's value under a rule about links or elements is a sum, from which some faults can be taken away.

import { FINE, faultsAt, type Observation, type Part, roundedWeight } from "./rule.ts";

const weightOf = (parts: Part[]): number => parts.reduce((sum, { weight }) => sum + weight, 0);

export function withParts(seen: Observation, parts: Part[]): Observation {
  return { ...seen, value: roundedWeight(weightOf(parts)), parts };
}

/** The part for the places that were too many to keep. */
export const unnamed = (count: number): Part[] => (count > 0 ? [{ name: "", weight: count }] : []);

/** Where a judge names no parts, each place counts as 1. */
export function partsOf({ value, places = [], parts }: Observation): Part[] {
  return (
    parts ?? [...places.map(({ text }) => ({ name: text, weight: 1 })), ...unnamed(value - places.length)]
  );
}

/** Gives the value that is left when some of the weight of its parts is taken away. */
export function valueWithout({ value }: Observation, parts: Part[]): (weight: number) => number {
  const whole = weightOf(parts);
  // Fractions leave a trace when they are subtracted, which would count as a fault.
  return (weight) => Math.min(value, roundedWeight(Number((whole - weight).toFixed(9))));
}

/** What a rule about elements sees on a page, if those with some texts do not count. */
export function withoutElements(seen: Observation, texts: ReadonlySet<string>): Observation {
  const { places = [] } = seen;
  const left = places.filter(({ text }) => !texts.has(text));
  if (left.length === places.length) return seen;
  if (left.length === 0) return FINE;
  const parts = partsOf(seen).filter(({ name }) => !texts.has(name));
  return { ...faultsAt(left), value: valueWithout(seen, parts)(0), parts };
}
