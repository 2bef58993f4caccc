// A theme's stylesheet has rules for much that a site never uses, and browsers fetch no image for those.

import { groupBy } from "../../lists.ts";
import { codesIn, packNames } from "../../selector-names.ts";
import { linkHolders } from "../../store/crawl-index.ts";
import { type Id, isTruncated } from "../../store/entry.ts";
import { stylesOf } from "../../store/stylesheets.ts";
import { counted } from "../../text.ts";
import { HEAVY_STEP, type Work } from "../../work.ts";
import type { Fault, RuleContext, RuleSpec } from "../rule.ts";

/** A dead image that only stylesheets name, each for elements with certain classes or ids. */
interface Candidate {
  fault: Fault;
  /** The first stylesheet that names it. */
  sheet: Id;
  /** For each selector, the codes of the names that it needs. */
  selectors: string[][];
}

export const unusedImage: RuleSpec = {
  id: "unused-image",
  severity: "info",
  label: "Dead images in unused rules",
  title: "Dead images in CSS rules that match no page",
  advice: "Remove the rules. If a script gives elements their classes, restore the images instead.",
  plural: "stylesheets with dead images in unused rules",
  dependsOn: "assets",
  relieves: "broken",
  inLinks: true,
  find:
    ({ start }) =>
    ({ entry, verdict }) =>
      // A list of URLs has no pages to match a rule with.
      start.scope !== null && verdict === "broken" && entry.kind === "image" && { entry, message: "" },
  *fold(faults, crawl) {
    const candidates = [...(yield* candidatesAmong(faults, crawl)).values()];
    if (candidates.length === 0) return [];
    const { used, isSure } = yield* namesInUse(candidates, crawl);
    // A selector is taken to match if the site has all of its classes and ids anywhere, which errs towards an error.
    const isUnused = ({ selectors }: Candidate): boolean =>
      !selectors.some((needed) => needed.every((code) => used.has(code)));
    const bySheet = groupBy(candidates.filter(isUnused), ({ sheet }) => sheet);
    return Array.from(bySheet, ([sheet, unused]): Fault => {
      const fault = { entry: crawl.data.entry(sheet), folded: unused.map((one) => one.fault) };
      const images = counted(unused.length, "dead image");
      const pages = crawl.data.end?.stop === "complete" ? "no page" : "no page that the crawl came to";
      const message = `${images} in rules that match ${pages}`;
      if (isSure) return { ...fault, message };
      return {
        ...fault,
        severity: "warning",
        message: `${message}, though the classes of some pages are unknown`,
      };
    });
  },
};

function* candidatesAmong(faults: Fault[], { data }: RuleContext): Work<Map<Id, Candidate>> {
  const dead = new Map(faults.map((fault) => [fault.entry.id, fault]));
  const candidates = new Map<Id, Candidate>();
  for (const [source, links] of linkHolders(data)) {
    const named = new Set(links.flatMap(({ to }) => dead.get(to) ?? []));
    const images = new Map(named.size > 0 ? stylesOf(data, source.id)?.images : []);
    for (const fault of named) {
      const { id, url } = fault.entry;
      const selectors = images.get(url)?.map(codesIn);
      const known = candidates.get(id) ?? { fault, sheet: source.id, selectors: [] };
      if (selectors) candidates.set(id, { ...known, selectors: known.selectors.concat(selectors) });
      // A page names it, or a rule that may match any page.
      else for (const all of [dead, candidates]) all.delete(id);
    }
    yield;
  }
  return candidates;
}

/** Which of the classes and ids that these images need some page has, and whether every page's are known. */
function* namesInUse(
  candidates: Candidate[],
  { data }: RuleContext,
): Work<{ used: Set<string>; isSure: boolean }> {
  const needed = new Set(candidates.flatMap(({ selectors }) => selectors.flat()));
  const used = new Set<string>();
  let isSure = true;
  for (const entry of data.nodes()) {
    const { title, classes, anchors = [], scripted } = data.content(entry.id) ?? {};
    if (title !== undefined && (classes === undefined || scripted || isTruncated(entry))) isSure = false;
    const ids = packNames(anchors.map((id) => `#${id}`));
    for (const code of codesIn((classes ?? "") + ids)) if (needed.has(code)) used.add(code);
    yield HEAVY_STEP;
  }
  return { used, isSure };
}
