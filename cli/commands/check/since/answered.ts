import { replayed, type Trail, type Visit } from "../../../../worker/crawl/visit/visit.ts";
import { type CrawlData, destinationOf } from "../../../../worker/model/store/crawl-data.ts";
import { isUnderPrefix } from "../../../../worker/model/url/scope.ts";
import type { CommandSource } from "../../../sources/command-source.ts";

const UNASKED = { kind: "skipped", why: "verify" } as const;

/** A folder whose outside links get the answers that today's crawl got. One that it did not ask is not asked now. */
export function answeredBy(today: CrawlData, source: CommandSource): CommandSource {
  const isOwn = (url: string): boolean => isUnderPrefix(today.start?.scope ?? null, url);
  function aroundVisit(visit: Visit): Visit {
    return async (url, policy) => {
      const stopAt: typeof policy.stopAt = (hop) => policy.stopAt(hop) ?? (isOwn(hop) ? undefined : UNASKED);
      const own: Trail = isOwn(url)
        ? await visit(url, { ...policy, stopAt })
        : { redirects: [], url, ending: UNASKED };
      if (own.ending !== UNASKED) return own;
      const outside = replayed(trailIn(today, own.url), policy);
      return { ...outside, redirects: [...own.redirects, ...outside.redirects] };
    };
  }
  return { ...source, prepare: (setup) => ({ ...source.prepare(setup), aroundVisit }) };
}

function trailIn(data: CrawlData, link: string): Trail {
  const trail: Trail = { redirects: [], url: link, ending: UNASKED };
  const first = data.find(link);
  if (!first) return trail;
  const { entry, outcome, redirects } = destinationOf(data, first);
  for (const redirect of redirects) {
    const to = data.entry(redirect.to).url;
    trail.redirects.push({ url: trail.url, redirect: { ...redirect, to } });
    trail.url = to;
  }
  if (outcome.kind !== "response" && outcome.kind !== "failure") return trail;
  const content = data.content(entry.id);
  const links = data
    .links(entry.id)
    .map(({ to, kind, line, text, fragment }) => ({ url: data.entry(to).url, kind, line, text, fragment }));
  return { ...trail, ending: outcome, page: content && { content, links } };
}
