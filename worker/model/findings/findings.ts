import type { Id } from "../entry.ts";
import type { Finding, Referrer } from "../graph.ts";
import { append, type Survey, sources } from "../survey.ts";
import type { Check, Fault } from "./check.ts";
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

interface Gathered {
  fault: Fault;
  from: Referrer[];
}

/** Errors first, then by check, then in the order their URLs were found. */
export function* findings(survey: Survey): Generator<Finding> {
  const all = CHECKS.flatMap((check) =>
    Array.from(check(survey), (fault): Gathered => ({ fault, from: [] })),
  );
  gatherReferrers(survey, all);
  all.sort((a, b) => SEVERITY_ORDER[a.fault.severity] - SEVERITY_ORDER[b.fault.severity]);
  for (const { fault, from } of all) {
    const { kind, severity, url, message, fix } = fault;
    if (from.length > 0 || !fault.inLinks) yield { kind, severity, url, message, ...(fix && { fix }), from };
  }
}

/** One pass over every link serves all the checks. A page is named once, at its first such link. */
function gatherReferrers({ site }: Survey, all: Gathered[]): void {
  if (all.length === 0) return;
  const byTarget = new Map<Id | string, Gathered[]>();
  for (const item of all) {
    const { id, fragment } = item.fault;
    append(byTarget, fragment ? `${id}#${fragment}` : id, item);
  }

  for (const [source, links] of sources(site)) {
    for (const link of links) {
      const whole = byTarget.get(link.to);
      const part = link.fragment ? byTarget.get(`${link.to}#${link.fragment}`) : undefined;
      if (!whole && !part) continue;
      for (const { fault, from } of [...(whole ?? []), ...(part ?? [])]) {
        if (from.at(-1)?.url === source.url || fault.through?.(link, source) === false) continue;
        from.push({ url: source.url, line: link.line, text: link.text });
      }
    }
  }
}
