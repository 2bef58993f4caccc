import type { Cover } from "../../../worker/model/catalogue/set-aside.ts";
import { ruleOf } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import { pathOn } from "../../../worker/model/url/folder-path.ts";

const WHERE: Record<Exclude<Cover["shape"], "single" | "template" | "element">, string> = {
  path: "under",
  folder: "under",
  host: "on",
  name: "named",
  target: "in",
  page: "linked only from",
  tools: "in the site’s tool pages",
  kind: "on the whole site",
};

/** Which findings are meant, as in "Broken link: /imprint" or "Broken links and resources, under /old/". */
export function describeCover({ kind, shape, subject, except = [] }: Cover, siteUrl: string): string {
  const { label = kind, title = kind } = ruleOf(kind) ?? {};
  if (shape === "element") return `${label}: ${subject}`;
  const shown = pathOn(siteUrl, subject);
  if (shape === "single" || shape === "template") return `${label}: ${shown}`;
  const rest = except.length > 0 ? `, apart from ${counted(except.length, "other cause")}` : "";
  return `${title}, ${WHERE[shape]} ${shown}`.trim() + rest;
}

/** A time's day where the user is, as a date field holds it. */
export function localDay(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function formatDay(iso: string): string {
  return new Date(iso).toLocaleDateString(undefined, { dateStyle: "medium" });
}
