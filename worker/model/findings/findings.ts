import { append } from "../lists.ts";
import type { Finding, Referrer } from "../rules/finding.ts";
import { type CrawlIndex, sources } from "../store/crawl-index.ts";
import type { Id } from "../store/entry.ts";
import { atOnce, type Work } from "../work.ts";
import { type Check, eachFault, type Fault } from "./check.ts";
import { duplicates } from "./duplicates.ts";
import { failures } from "./failures.ts";
import { mixedContent, noTls } from "./insecure.ts";
import { missingAnchors } from "./missing-anchors.ts";
import { redirects } from "./redirects.ts";
import { orphans, sitemapFlaws } from "./sitemaps.ts";
import { soft404s } from "./soft-404.ts";
import { traps } from "./traps.ts";
import { unreadPages } from "./unread.ts";

const CHECKS: Check[] = [
  failures,
  missingAnchors,
  soft404s,
  mixedContent,
  noTls,
  unreadPages,
  traps,
  orphans,
  sitemapFlaws,
  redirects,
  duplicates,
];

const SEVERITY_ORDER = { error: 0, warning: 1, info: 2 };

/** A dead link in a template has a referrer on every page, so they are held as columns, not objects. */
interface Gathered {
  fault: Fault;
  urls: string[];
  lines: number[];
  texts: string[];
}

/** Errors first, then by check, then in the order their URLs were found. */
export function findings(survey: CrawlIndex): Iterable<Finding> {
  return atOnce(finding(survey));
}

/** The result can be iterated any number of times. */
export function* finding(survey: CrawlIndex): Work<Iterable<Finding>> {
  const all: Gathered[] = [];
  for (const check of CHECKS) {
    yield* eachFault(check(survey), (fault) => all.push({ fault, urls: [], lines: [], texts: [] }));
  }
  if (all.length > 0) yield* gatherReferrers(survey, all);
  const reported = all.filter(({ fault, urls }) => urls.length > 0 || !fault.inLinks);
  reported.sort((a, b) => SEVERITY_ORDER[a.fault.severity] - SEVERITY_ORDER[b.fault.severity]);
  return {
    *[Symbol.iterator]() {
      for (const gathered of reported) yield toFinding(gathered);
    },
  };
}

function toFinding({ fault, urls, lines, texts }: Gathered): Finding {
  const { kind, severity, url, message, fix } = fault;
  const from = urls.map(
    (source, at): Referrer => ({ url: source, line: lines[at] ?? 0, text: texts[at] ?? "" }),
  );
  return { kind, severity, url, message, ...(fix && { fix }), from };
}

/** One pass over every link serves all the checks. A page is named once, at its first such link. */
function* gatherReferrers({ data }: CrawlIndex, all: Gathered[]): Work<void> {
  const byTarget = new Map<Id | string, Gathered[]>();
  for (const item of all) {
    const { id, fragment } = item.fault;
    append(byTarget, fragment ? `${id}#${fragment}` : id, item);
  }

  for (const [source, links] of sources(data)) {
    for (const link of links) {
      const whole = byTarget.get(link.to);
      const part = link.fragment ? byTarget.get(`${link.to}#${link.fragment}`) : undefined;
      if (!whole && !part) continue;
      for (const { fault, urls, lines, texts } of [...(whole ?? []), ...(part ?? [])]) {
        if (urls.at(-1) === source.url || fault.through?.(link, source) === false) continue;
        const lastText = texts.at(-1);
        urls.push(source.url);
        lines.push(link.line);
        // Equal strings read from storage are still copies of their own.
        texts.push(lastText === link.text ? lastText : link.text);
      }
    }
    yield;
  }
}
