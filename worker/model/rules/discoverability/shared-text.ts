import { fingerprint } from "../../fingerprint.ts";
import type { Content } from "../../store/entry.ts";
import { faultIf } from "../observations.ts";
import type { Judge, RuleContext } from "../rule.ts";
import { indexedUrl, withoutIndex } from "./indexing.ts";

/** Fails the pages that share a text, unless they are one page to a search engine, or its translations. */
export function sharedTextJudge(crawl: RuleContext, name: "title" | "description"): Judge {
  const owners = new Map<number, number>();
  const shared = new Set<number>();
  crawl.learn(({ entry: { url }, content }) => {
    const text = content[name];
    if (!text) return;
    const key = keyOf(text, url, content);
    const owner = fingerprint(withoutIndex(indexedUrl(crawl, url, content)));
    if (!owners.has(key)) owners.set(key, owner);
    else if (owners.get(key) !== owner) shared.add(key);
  });
  return ({ entry, content, facts }) => {
    const text = content[name];
    return faultIf(text && shared.has(keyOf(text, entry.url, content)) && `"${text}"`, facts.lines?.[name]);
  };
}

function keyOf(text: string, url: string, { facts, canonical = url }: Content): number {
  const locale = facts?.alternates?.find(([, alternate]) => alternate === canonical)?.[0];
  return fingerprint(`${locale} ${text}`);
}
