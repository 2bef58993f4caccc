import { eachFault, type Fault, type Check as Finder } from "../../findings/check.ts";
import { failures } from "../../findings/failures.ts";
import { mixedContent } from "../../findings/insecure.ts";
import { missingAnchors } from "../../findings/missing-anchors.ts";
import { redirects } from "../../findings/redirects.ts";
import { soft404s } from "../../findings/soft-404.ts";
import type { FindingKind } from "../../rules/finding.ts";
import { type Entry, type Id, isAsset, type Link } from "../../store/entry.ts";
import { type Check, counted, diminishing, FINE } from "../check.ts";
import { throughSheets } from "../scan.ts";

export const LINK_CHECKS: Check[] = [
  {
    id: "broken",
    title: "Broken links and resources",
    mend: "Correct or remove the link, or redirect the old address to its successor.",
    points: 70,
    harm: diminishing,
    prepare: linksTo(failures, "broken", ({ kind }) => kind !== "other"),
  },
  {
    id: "broken-metadata",
    title: "Broken link elements, which visitors do not see",
    mend: "Correct or remove the link element that names this feed, manifest, author or neighbour.",
    points: 10,
    harm: diminishing,
    prepare: linksTo(failures, "broken", ({ kind }) => kind === "other"),
  },
  {
    id: "missing-anchor",
    title: "Links to anchors that do not exist",
    mend: "Correct the part after the #, or give the target element that id.",
    points: 20,
    harm: diminishing,
    prepare: linksTo(missingAnchors, "missing-anchor"),
  },
  {
    id: "soft-404",
    title: "Links to error pages that answer 200",
    mend: "Correct or remove the link, and make the server answer 404 for missing pages.",
    points: 20,
    harm: diminishing,
    prepare: linksTo(soft404s, "soft-404"),
  },
  {
    id: "mixed-content",
    title: "Resources loaded over http by https pages",
    mend: "Load the resource from an https address.",
    points: 15,
    harm: diminishing,
    prepare: linksTo(
      mixedContent,
      "mixed-content",
      ({ kind }, page) => isAsset(kind) && page.url.startsWith("https:"),
    ),
  },
  {
    id: "redirect-chain",
    title: "Links through several redirects",
    mend: "Link to the final address.",
    points: 5,
    harm: diminishing,
    prepare: linksTo(redirects, "redirect-chain"),
  },
];

/** Counts the findings of one kind that a page, or a stylesheet of it, links to. */
function linksTo(
  find: Finder,
  kind: FindingKind,
  counts: (link: Link, page: Entry) => boolean = () => true,
): Check["prepare"] {
  return function* (scan) {
    const faults = new Map<Id | string, Fault>();
    yield* eachFault(find(scan), (fault) => {
      if (fault.kind === kind) faults.set(fault.fragment ? `${fault.id}#${fault.fragment}` : fault.id, fault);
    });
    if (faults.size === 0) return () => FINE;

    const faultsIn = throughSheets(scan.data, ({ to, fragment }) => {
      const fault = faults.get(to) ?? (fragment ? faults.get(`${to}#${fragment}`) : undefined);
      return fault ? [fault] : [];
    });
    return ({ entry, links }) => {
      const found = faultsIn(links.filter((link) => counts(link, entry)));
      return found[0] ? counted([found.length, `${found[0].url}: ${found[0].message}`]) : FINE;
    };
  };
}
