// A fault is not new because its page was renamed, or because its paragraph now stands in another page.

import { groupBy } from "../lists.ts";
import { withoutFragment } from "../url/anchors.ts";
import { type KnownFault, keyOf } from "./known-fault.ts";

/** Only for resolving paths. */
const ANY_ORIGIN = "http://site.invalid";

type CountedFault = KnownFault & { count: number };

/** An earlier check's faults, at the places that they have `today`. `renames` gives the new paths of pages and files. */
export function followMoves(
  earlier: KnownFault[],
  today: KnownFault[],
  renames: Map<string, string>,
): KnownFault[] {
  const counts = new Map(today.map((fault) => [keyOf(fault), fault.count ?? 1]));
  const known = new Map<string, CountedFault>();
  function knownAs(fault: KnownFault): CountedFault {
    const counted = known.get(keyOf(fault)) ?? { ...fault, count: 0 };
    known.set(keyOf(fault), counted);
    return counted;
  }
  /** How many of its known places are not found today. Below 0, some of today's are not known. */
  const spareOf = (fault: CountedFault): number => fault.count - (counts.get(keyOf(fault)) ?? 0);

  for (const fault of earlier) {
    const [followed, ...others] = afterRenames(fault, renames);
    let left = fault.count ?? 1;
    for (const taker of [followed, ...others].map(knownAs)) {
      const taken = Math.min(left, Math.max(0, -spareOf(taker)));
      taker.count += taken;
      left -= taken;
    }
    // A link to a missing anchor is not fixed by losing its page too.
    const lostPage = { kind: "broken", source: followed.source, target: withoutFragment(fault.target) };
    if (fault.kind === "broken" || !counts.has(keyOf(lostPage))) knownAs(followed).count += left;
  }

  const linkOf = (fault: KnownFault): string => keyOf({ ...fault, source: "" });
  const givers = groupBy(
    [...known.values()].filter((fault) => spareOf(fault) > 0),
    linkOf,
  );
  for (const taker of today.map(knownAs)) {
    const alike = givers.get(linkOf(taker)) ?? [];
    for (let giver = alike.at(-1); giver && spareOf(taker) < 0; giver = alike.at(-1)) {
      giver.count--;
      taker.count++;
      if (spareOf(giver) === 0) alike.pop();
    }
  }
  return [...known.values()].filter(({ count }) => count > 0);
}

/** A relative link that was dead, and was left as it is, has a new target once its page is in another folder. */
function afterRenames(fault: KnownFault, renames: Map<string, string>): [KnownFault, ...KnownFault[]] {
  const renamed = (address: string): string =>
    address.replace(/^[^?#]*/, (path) => renames.get(path) ?? path);
  const source = renamed(fault.source);
  const followed = { ...fault, source, target: renamed(fault.target) };
  if (source === fault.source || !fault.target.startsWith("/")) return [followed];
  const { href } = new URL(relativeTo(fault.source, fault.target), ANY_ORIGIN + source);
  return [followed, { ...followed, target: href.slice(ANY_ORIGIN.length) }];
}

function relativeTo(page: string, target: string): string {
  let folder = page.slice(0, page.lastIndexOf("/") + 1);
  let climbs = "./";
  for (; !target.startsWith(folder); climbs += "../") folder = folder.replace(/[^/]*\/$/, "");
  return climbs + target.slice(folder.length);
}
