// The API words its problems for a program's author. These put them in the words of the screens.
import { describeFlaws } from "../../worker/model/flaws.ts";
import type { Why } from "../../worker/model/graph/graph.ts";
import type { Problem, ProblemCode } from "../../worker/model/problem.ts";
import { describeWhy } from "../../worker/model/reports/reasons.ts";

const TITLES: Record<number, string> = {
  400: "Something needs correcting",
  401: "You are not signed in",
  409: "That cannot be done now",
};

/** The label of each field of a form, by its name in the API. */
const LABELS: Record<string, string> = {
  maxPages: "Most pages",
  maxDepth: "Most clicks",
  timeout: "Timeout",
  scope: "Scope",
  verify: "Resources to check",
  include: "Only crawl",
  exclude: "Never request",
  edition: "Language or version",
  field: "Fields to keep",
  nofollow: "Obey nofollow",
  sitemap: "Read sitemaps",
  robots: "Obey robots.txt",
  rules: "Rules",
  render: "Run scripts",
  thumbnails: "Thumbnails",
  content: "Keep each page’s text",
  ignoreParams: "Ignore parameters",
  ignoreWords: "The site’s own words",
  concurrency: "Requests at once",
  rate: "Requests a second",
  retries: "Retries",
  accept: "Statuses that are fine",
  userAgent: "User-Agent",
  login: "Log in with",
  loginForm: "Login page",
  cookie: "Cookie",
  header: "Header",
  url: "Address",
  urls: "URLs",
  name: "Name",
  owner: "Owner",
  tags: "Tags",
  profile: "Health profile",
  every: "Schedule",
  reach: "Reach",
  locale: "Locale",
  query: "Find",
  host: "Host",
  description: "Description",
};

/** A field within another, such as a site's `options.maxPages`, has the label of its own name. */
function labelOf(field: string): string {
  const name = field.split(".").at(-1) ?? field;
  return Object.hasOwn(LABELS, name) ? `“${LABELS[name]}”` : field;
}

export function optionLabel(name: string): string {
  return LABELS[name] ?? name;
}

export function problemOnScreen(problem: Problem): Problem {
  return { ...problem, title: TITLES[problem.status] ?? problem.title, detail: detailOf(problem) };
}

function detailOf({ code, field, flaws, reason, detail }: Problem): string {
  if (flaws) return describeFlaws(flaws, labelOf);
  if (code === "token-needed" && field === "robots")
    return "A crawl that ignores robots.txt needs the owner's token.";
  return code === "too-soon" ? detail : (reason ?? detail);
}

/** Only the owner's forms can turn robots.txt off. */
export function withOwnersAdvice(detail: string, code: ProblemCode | undefined): string {
  return code === "robots" ? `${detail} If the site is yours, turn ${labelOf("robots")} off.` : detail;
}

export function whyOnScreen(why: Why): string {
  return describeWhy(why, labelOf);
}
