import { analyse } from "../../worker/crawl/analyse/analyser.ts";
import { factsAnalyser } from "../../worker/crawl/analyse/facts.ts";
import { searchAnalyser } from "../../worker/crawl/analyse/searches.ts";
import { SYSTEM_CLOCK } from "../../worker/crawl/http/clock.ts";
import { readHtml } from "../../worker/crawl/parse/html/html.ts";
import { withLastModified } from "../../worker/crawl/parse/html/page-dates.ts";
import { grade } from "../../worker/model/grades/grade.ts";
import { gradedPages, measure } from "../../worker/model/grades/measure.ts";
import { CATEGORIES } from "../../worker/model/rules/category.ts";
import { findingsOf } from "../../worker/model/rules/findings.ts";
import { runRules } from "../../worker/model/rules/run.ts";
import { ruleOf, selectRules } from "../../worker/model/rules/table.ts";
import { limitOf } from "../../worker/model/rules/thresholds.ts";
import { indexCrawl } from "../../worker/model/store/crawl-index.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { atOnce } from "../../worker/model/work.ts";
import { crawlInto, pathOf } from "./crawl.ts";
import { serveSite } from "./site.ts";

export const NOW = Date.UTC(2026, 5, 1);

/** A page with nothing wrong in it, unless its head or body brings it. */
export const soundPage = (title, body = "", head = "") =>
  `<!doctype html><html lang="en"><head><meta name="viewport" content="width=device-width"><title>${title}</title><meta name="description" content="About ${title}">${head}</head><body>${body}</body></html>`;

/** A page that passes the rules about search results too, if its title has ten characters or more. */
export function fullPage(title, body = "", head = "") {
  const text = Array.from({ length: 60 }, (_, n) => `${title.slice(0, 4)}${n}`).join(" ");
  const sharing = `<meta property="og:title" content="${title}"><meta property="og:image" content="https://cdn.test/a.png">`;
  const page = soundPage(title, `<h1>${title}</h1><p>${text}</p>${body}`, sharing + head);
  return page.replace('content="About', 'content="All that those who search may want to know about');
}

export const linksTo = (...hrefs) => hrefs.map((href) => `<a href="${href}">a link</a>`).join("\n");

export const ALL_RULES = { rules: [...CATEGORIES] };

/** Runs the rules on a crawl. `failing` gives the pages that a rule counts against. */
export function judged(site, settings) {
  const run = atOnce(runRules(atOnce(indexCrawl(site)), settings));
  const measurements = atOnce(measure(run));
  const findings = [...atOnce(findingsOf(run))];
  const failing = (id) =>
    [...gradedPages(run)]
      .filter(({ observations }) => observations.get(ruleOf(id))?.value > limitOf(ruleOf(id), run.thresholds))
      .map(({ entry }) => pathOf(entry.url));
  return { site, run, measurements, findings, failing, ...grade(measurements) };
}

/** Crawls and grades a site, on the day `NOW`. `routes` may be a function of the site's origin. */
export async function graded(routes, { options, searches = [] } = {}) {
  const server = await serveSite();
  Object.assign(server.routes, typeof routes === "function" ? routes(server.origin) : routes);
  const site = new MemoryStore();
  const offset = NOW - SYSTEM_CLOCK.now();
  const clock = { ...SYSTEM_CLOCK, now: () => SYSTEM_CLOCK.now() + offset };
  await crawlInto(
    site,
    server.url,
    { retries: 0, ...ALL_RULES, ...options },
    { clock, analysers: [searchAnalyser(searches)] },
  );
  return { ...judged(site), origin: server.origin };
}

/** What the analysers make of one page: by default, those of an audit of accessibility and performance. */
export async function analysed(
  html,
  {
    headers = {},
    type = "text/html",
    analysers = [factsAnalyser(selectRules(["accessibility", "performance"]))],
  } = {},
) {
  const url = "https://site.test/dir/page";
  const answer = { type, header: (name) => headers[name] };
  const page = withLastModified(
    readHtml({ text: html, encoding: "UTF-8" }, url, answer.header),
    answer.header,
  );
  const { content, artifacts } = await analyse({ url, html, answer, content: page.content }, analysers);
  return { ...page.content, ...content, artifacts };
}
