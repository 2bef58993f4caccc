import { healthInspector } from "../../worker/crawl/analyse/inspector.ts";
import { grade } from "../../worker/model/grades/grade.ts";
import { measure } from "../../worker/model/grades/measure.ts";
import { failingPages } from "../../worker/model/grades/pages.ts";
import { HEALTH_PROFILES } from "../../worker/model/grades/profiles.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { crawlInto, pathOf } from "./crawl.ts";
import { serveSite } from "./site.ts";

export const NOW = Date.UTC(2026, 5, 1);

/** A page with nothing wrong in it, unless its head or body brings it. */
export const soundPage = (title, body = "", head = "") =>
  `<!doctype html><html lang="en"><head><title>${title}</title><meta name="description" content="About ${title}">${head}</head><body>${body}</body></html>`;

export const linksTo = (...hrefs) => hrefs.map((href) => `<a href="${href}">a link</a>`).join("\n");

/** Crawls and grades a site. `routes` may be a function of the site's origin. */
export async function graded(routes, { options, audits = [] } = {}) {
  const server = await serveSite();
  Object.assign(server.routes, typeof routes === "function" ? routes(server.origin) : routes);
  const site = new MemoryStore();
  await crawlInto(site, server.url, { retries: 0, ...options }, { inspectors: [healthInspector(audits)] });
  const measurements = measure(site, { now: NOW }, audits);
  const query = { now: NOW, profile: HEALTH_PROFILES.default };
  const failing = (check) => Array.from(failingPages(site, check, query), ({ url }) => pathOf(url));
  return { site, measurements, query, failing, origin: server.origin, ...grade(measurements) };
}

/** What the inspector makes of one page. */
export async function inspected(html, { headers = {}, type = "text/html", audits } = {}) {
  const page = { content: {}, links: [] };
  const answer = { type, header: (name) => headers[name] };
  await healthInspector(audits)(page, { url: "https://site.test/dir/page", html, answer });
  return page.content;
}
