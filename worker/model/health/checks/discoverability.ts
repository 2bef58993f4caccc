import { eachFault, type Check as Finder } from "../../findings/check.ts";
import { duplicates } from "../../findings/duplicates.ts";
import { orphans, sitemapFlaws } from "../../findings/sitemaps.ts";
import type { Id } from "../../store/entry.ts";
import { describeOutcome, verdictOf } from "../../store/verdict.ts";
import type { Work } from "../../work.ts";
import { type Check, counted, diminishing, faultIf, onPages, type Page } from "../check.ts";
import { listingOf } from "../listing.ts";
import type { Scan } from "../scan.ts";
import { canonicalFault, hreflangFaults, identityOf, sharedText } from "./indexing.ts";

export const DISCOVERABILITY_CHECKS: Check[] = [
  {
    id: "title",
    title: "Pages without a title",
    mend: "Give the page a title element that says what it is about.",
    points: 30,
    prepare: () => onPages(({ content }) => faultIf(!content.title && "No title")),
  },
  {
    id: "duplicate-title",
    title: "Titles shared by several pages",
    mend: "Give each page a title of its own, or name one of them as canonical.",
    points: 12,
    prepare: sharedText(({ title }) => title),
  },
  {
    id: "description",
    title: "Pages without a description",
    mend: "Sum the page up in a meta description, which search results show.",
    points: 15,
    prepare: () => onPages(({ facts }) => faultIf(!facts.description && "No description")),
  },
  {
    id: "duplicate-description",
    title: "Descriptions shared by several pages",
    mend: "Describe each page in words of its own.",
    points: 6,
    prepare: sharedText(({ facts }) => facts?.description),
  },
  {
    id: "duplicate",
    title: "The same page at several addresses",
    mend: "Redirect the copies to one address, or name it in a canonical link.",
    points: 10,
    prepare: foundBy(duplicates),
  },
  {
    id: "canonical",
    title: "Canonical links that fail, redirect or disagree",
    mend: "Name one canonical address, which answers 200 itself.",
    points: 15,
    prepare: (scan) => onPages(({ entry, content }) => faultIf(canonicalFault(scan, entry.url, content))),
  },
  {
    id: "noindex",
    title: "Pages hidden from search engines",
    mend: "Remove noindex. If it is meant, have a sitemap and leave the page out of it.",
    points: 40,
    prepare: (scan) => onPages((page) => faultIf(!isMeantToHide(scan, page) && page.facts.noindex)),
  },
  {
    id: "hreflang",
    title: "Faulty hreflang links",
    mend: "Use codes such as en-GB, and make the versions of a page name each other at working addresses.",
    points: 12,
    harm: diminishing,
    prepare: (scan) => onPages((page) => hreflangFaults(scan, page)),
  },
  {
    id: "unlisted",
    title: "Pages in no sitemap",
    mend: "List the page in a sitemap, and name the sitemap in robots.txt.",
    points: 8,
    prepare: (scan) => onPages((page) => (readSitemaps(scan) ? faultIf(omission(scan, page)) : undefined)),
  },
  {
    id: "sitemap",
    title: "Faults in sitemaps",
    mend: "Make each sitemap readable, and list only this site's working pages in it.",
    points: 7,
    harm: diminishing,
    siteWide: true,
    *prepare(scan) {
      const seen = readSitemaps(scan) ? counted(yield* sitemapFaults(scan)) : undefined;
      return onPages(() => seen);
    },
  },
  {
    id: "depth",
    title: "Pages many clicks from the start",
    mend: "Link to the page from an index or a menu nearer the start.",
    points: 10,
    threshold: "clicks",
    prepare: () => onPages(({ entry }) => ({ value: entry.depth ?? 0, detail: `${entry.depth} clicks` })),
  },
  {
    id: "orphan",
    title: "Pages that no link leads to",
    mend: "Link to the page, or retire it and take it out of the sitemap.",
    points: 15,
    prepare: foundBy(orphans),
  },
];

function foundBy(find: Finder): Check["prepare"] {
  return function* (scan) {
    const messages = new Map<Id, string>();
    yield* eachFault(find(scan), ({ id, message }) => messages.set(id, message));
    return onPages(({ entry }) => faultIf(messages.get(entry.id)));
  };
}

/** Sitemaps are read after the last click, so a crawl that was cut short has not seen them. */
function readSitemaps({ data, start }: Scan): boolean {
  return start.options.sitemap !== false && data.end?.stop === "complete";
}

/** A page that says noindex and is left out of the sitemap too was hidden with care. */
function isMeantToHide(scan: Scan, { entry, facts }: Page): boolean {
  if (!facts.noindex || !entry.node) return false;
  const { exists, listed } = scan.once(listingOf);
  return exists && !listed[entry.node];
}

function omission(scan: Scan, page: Page): string | undefined {
  const { entry, content } = page;
  const { exists, listed } = scan.once(listingOf);
  if (!exists) return "No sitemap lists any page of the site";
  const isExcused = isMeantToHide(scan, page) || identityOf(scan, entry.url, content) !== entry.url;
  return listed[entry.node ?? 0] || isExcused ? undefined : "Not listed";
}

function* sitemapFaults(scan: Scan): Work<[number, string]> {
  let count = 0;
  let first = "";
  yield* eachFault(sitemapFlaws(scan), ({ severity, url, message }) => {
    if (severity !== "info" && count++ === 0) first = `${url}: ${message}`;
  });
  const { listed } = scan.once(listingOf);
  for (const { url, node, outcome } of scan.data.nodes()) {
    yield;
    const isDead = listed[node ?? 0] && verdictOf(outcome, scan.start.options.accept) === "broken";
    if (isDead && count++ === 0) first = `${url} is listed: ${describeOutcome(outcome)}`;
  }
  return [count, first];
}
