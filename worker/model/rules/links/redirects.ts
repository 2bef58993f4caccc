import { hasRelation, type Link } from "../../store/entry.ts";
import { isPermanent, verdictOf } from "../../store/verdict.ts";
import { withCommas } from "../../text.ts";
import type { Finding } from "../finding.ts";
import { type CrawledUrl, diminishing, foldAlike, type RuleSpec } from "../rule.ts";

export const redirectChain: RuleSpec = {
  id: "redirect-chain",
  label: "Chain of redirects",
  title: "Links through several redirects",
  advice: "Link to the final address.",
  plural: "redirect chains",
  points: 5,
  harm: diminishing,
  inLinks: isMendable,
  find: () => (url) => {
    const { entry, last, outcome, redirects } = url;
    // A mirror gave the page itself, and cost no request.
    const { length } = redirects.filter(({ via }) => via !== "mirror");
    if (length < 2 || verdictOf(outcome) !== "ok") return undefined;
    const message = `${length} redirects in a row, ending at ${last.url}`;
    return { entry, message, fix: newAddressOf(url) };
  },
};

export const moved: RuleSpec = {
  id: "moved",
  severity: "info",
  label: "Link that has moved",
  title: "Links that have moved",
  advice: "The links still work. Linking to the new address saves a request.",
  plural: "moved URLs",
  inLinks: isMendable,
  find: () => (url) => {
    const fix = url.redirects.length === 1 && verdictOf(url.outcome) === "ok" && newAddressOf(url);
    return fix ? { entry: url.entry, message: "Moved permanently", fix } : undefined;
  },
  fold(faults, { data, entryOf }) {
    return foldAlike(
      faults,
      ({ entry, fix }) => differsBySlash(entry.url, fix),
      (alike) => ({
        entry: data.entry(entryOf[0] ?? 0),
        message: `${withCommas(alike.length)} addresses redirect only for the slash at their end, as ${alike[0]?.entry.url} does`,
      }),
    );
  },
};

const withoutLastSlash = (url: string): string => url.replace(/^([^?#]*?)\/(?=[?#]|$)/, "$1");

/** One setting of a site's generator or of its server mends them all. */
function differsBySlash(url: string, fix = ""): boolean {
  return withoutLastSlash(url) === withoutLastSlash(fix);
}

/** Whether a finding is one of those that a single hint stands for once they are many. */
export function isSlashHint({ kind, url, fix }: Pick<Finding, "kind" | "url" | "fix">): boolean {
  return kind === moved.id && differsBySlash(url, fix);
}

/** Where a URL has moved for good: the end of its redirects, if all of them are permanent. */
function newAddressOf({ last, redirects }: CrawledUrl): string | undefined {
  if (!redirects.every(isPermanent)) return undefined;
  const fragment = redirects.findLast((redirect) => redirect.fragment)?.fragment;
  return fragment ? `${last.url}#${fragment}` : last.url;
}

/** A shortlink is meant to redirect. */
function isMendable({ rel }: Link): boolean {
  return !hasRelation(rel, "shortlink");
}
