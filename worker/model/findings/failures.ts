import { destinationOf } from "../destination.ts";
import type { Entry } from "../entry.ts";
import { parseUrl } from "../parse-url.ts";
import type { Site } from "../site.ts";
import type { Survey } from "../survey.ts";
import { describeOutcome, verdictOf } from "../verdict.ts";
import type { Faults } from "./check.ts";

/** A path segment that can only have been meant as a host name, and what follows it. */
const HOST_AS_PATH =
  /^https?:\/\/.*?\/((?:www\.[a-z\d-]+(?:\.[a-z\d-]+)+|(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|io))(?:[/?].*)?)$/i;
const MAILBOX_AS_PATH = /\/([\w.+-]+@(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|io))$/i;

export function* failures({ site, start }: Survey): Faults {
  let byLowerCase: Map<string, string> | undefined;
  for (const entry of site.entries()) {
    yield;
    const { entry: last, outcome } = destinationOf(site, entry);
    const verdict = verdictOf(outcome, start.options.accept);
    if (verdict !== "broken" && verdict !== "unverified") continue;

    const detour = last.id === entry.id ? "" : `, after a redirect to ${last.url}`;
    const fault = {
      id: entry.id,
      url: entry.url,
      message: describeOutcome(outcome) + detour,
      inLinks: true,
    } as const;
    if (verdict === "unverified") {
      yield { ...fault, kind: "unverified", severity: "warning" };
      continue;
    }
    byLowerCase ??= yield* mixedCaseUrls(site);
    const fix = byLowerCase.get(entry.url.toLowerCase()) ?? withScheme(site, entry);
    yield { ...fault, kind: "broken", severity: "error", fix };
  }
}

/** The working URLs that differ from some failed one in letter case alone. */
function* mixedCaseUrls(site: Site): Generator<undefined, Map<string, string>> {
  const failed = new Set<string>();
  for (const { url, outcome } of site.entries()) {
    yield;
    if (outcome.kind === "response" && outcome.status === 404) failed.add(url.toLowerCase());
  }
  const working = new Map<string, string>();
  for (const { url, outcome } of site.entries()) {
    yield;
    const key = url.toLowerCase();
    if (verdictOf(outcome) === "ok" && failed.has(key)) working.set(key, url);
  }
  return working;
}

/** `href="www.shop.test"` and `href="help@shop.test"` resolve to names in the linking page's own folder. */
function withScheme(site: Site, { url, parent }: Entry): string | undefined {
  const mailbox = MAILBOX_AS_PATH.exec(url)?.[1];
  const meant = mailbox ?? HOST_AS_PATH.exec(url)?.[1];
  if (!meant || parent === null || parseUrl(meant, site.entry(parent).url)?.href !== url) return undefined;
  return mailbox ? `mailto:${meant}` : `https://${meant}`;
}
