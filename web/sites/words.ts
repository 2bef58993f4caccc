import type { Portfolio } from "../../worker/model/catalogue/portfolio.ts";
import type { CatalogueSearch } from "../../worker/model/catalogue/search.ts";
import type { SiteLabel } from "../../worker/model/catalogue/site.ts";
import type { Threshold } from "../../worker/model/rules/thresholds.ts";
import { counted } from "../../worker/model/text.ts";
import { pathOn } from "../../worker/model/url/folder-path.ts";
import { joinDetails } from "../ui/format.ts";

/** Only the path, for a URL where the site's pages are. */
export function pathIn(site: SiteLabel, url: string): string {
  return pathOn(site.landing ?? site.url, url);
}

const SPANS = [
  ["year", 365 * 86_400_000],
  ["month", 30 * 86_400_000],
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;
const relative = new Intl.RelativeTimeFormat("en");

/** "3 days ago", "in 2 hours". */
export function fromNow(iso: string, now: number): string {
  const ms = Date.parse(iso) - now;
  const span = SPANS.find(([, length]) => Math.abs(ms) >= length);
  if (!span) return ms > 0 ? "in a moment" : "just now";
  return relative.format(Math.round(ms / span[1]), span[0]);
}

const UNITS: Record<string, string> = { s: "second", m: "minute", h: "hour", d: "day", w: "week" };

export function describeSchedule(every: string | null): string {
  if (every === null) return "on request";
  const span = counted(Number.parseInt(every, 10), UNITS[every.slice(-1)] ?? "");
  return `every ${span.replace(/^1 /, "")}`;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

const VALUE_NAMES: Record<string, string> = { q: "matching", parent: "versions of site", ids: "numbers" };

/** A selection in a few words: "owner Shop, tag brand". */
export function describeSelection(conditions: Record<string, unknown>): string {
  const parts = Object.entries(conditions).map(([name, value]) =>
    value === "" ? `no ${name}` : `${VALUE_NAMES[name] ?? name} ${value}`,
  );
  return parts.length > 0 ? `Sites: ${parts.join(", ")}` : "All sites";
}

/** The values of a field such as `owner`, in alphabetical order, each with its label for a drop-down. */
export function sliceChoices(by: string, slices: { value: string }[] = []): [string, string][] {
  const values = slices.map(({ value }) => value).sort((a, b) => a.localeCompare(b));
  return values.map((value) => [value, value || `No ${by}`]);
}

export const THRESHOLDS = Object.entries({
  responseMs: "Response time (ms)",
  pageKilobytes: "Page weight (kB)",
  blockingResources: "Blocking resources",
  clicks: "Clicks from the start",
  pageAgeDays: "Age of a page (days)",
  siteAgeDays: "Age of the site (days)",
} satisfies Record<Threshold, string>) as [Threshold, string][];

export const KINDS: Record<CatalogueSearch["kind"], { label: string; example: string; hint: string }> = {
  text: {
    label: "Text",
    example: "Old Brand",
    hint: "In titles, body text, alternative texts and descriptions.",
  },
  regex: {
    label: "Regular expression",
    example: "© ?20(1\\d|2[0-3])",
    hint: "In the same text. Lookarounds and backreferences cannot be used.",
  },
  selector: {
    label: "CSS selector",
    example: "form[action^='http:']",
    hint: "In the HTML as the server sends it.",
  },
  resource: {
    label: "Resource URL",
    example: "old-logo",
    hint: "Part of a URL that a page loads or links to, other than the site’s own pages.",
  },
};

export function describeSearch({ kind, query, sites, matchCase, inSource }: CatalogueSearch): string {
  return joinDetails(
    `${KINDS[kind].label} “${query}”`,
    matchCase && "matching case",
    inSource && "in the source",
    describeSelection(sites),
  );
}

/** What an empty list of failed rules means. Nothing is known of a site without grades. */
export function noFixes(selected: Pick<Portfolio, "sites" | "graded"> | undefined): {
  title: string;
  text?: string;
} {
  if (!selected) return { title: "No failed rules to show" };
  const { sites, graded } = selected;
  if (sites === 0) return { title: "No site matches" };
  if (graded === sites) return { title: "Nothing to fix", text: "No site among these fails a rule." };
  if (graded === 0)
    return { title: "Not graded yet", text: "What to fix shows once a scan has graded a site." };
  return {
    title: `${counted(sites - graded, "site")} not graded yet`,
    text: `No rule fails on the ${counted(graded, "graded site")}.`,
  };
}
