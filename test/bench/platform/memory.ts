// node test/run-ts.mjs test/bench/platform/memory.ts [pages] [links] [sitemaps] [job] [speed]: the isolate's memory,
// buffers included, while many crawls read large bodies at once, and while one job reads a large site.
// `speed` runs the first load beside the first release.
import { setTimeout as sleep } from "node:timers/promises";
import { freeAddress, inspectHeap } from "../../support/platform/heap.ts";
import { startServer } from "../../support/server.ts";
import { page, startSite } from "../../support/site.ts";
import { generated } from "../crawl/sites.ts";
import { buildRelease } from "../peers/install.ts";

const CONNECTIONS = { SITELUME_CONNECTIONS: "6" };
const PAGES = 60;
const PARAGRAPH = `<p>${"The harbour light is shown from dusk to dawn, and a bell is rung in fog. ".repeat(13)}</p>\n`;
const LINKS =
  '<li class="item"><a href="/p1#top" class="reference internal">The harbour light</a> is <code>shown</code> now</li>\n'.repeat(
    8,
  );
const range = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Sent without a length, as a compressed body is. */
function inChunks(response, type, body) {
  response.writeHead(200, { "content-type": type }).write(body);
  response.end();
}

const largePages = (line) => ({
  "/": page("Home", ...range(PAGES, (n) => `/p${n}`)),
  "*": ({ url }, response) =>
    /^\/p\d+$/.test(url)
      ? inChunks(response, "text/html", page(url) + line.repeat(1050 + 17 * Number(url.slice(2))))
      : { status: 404 },
});

function withSitemap({ headers }, response) {
  const origin = `http://${headers.host}`;
  const image = (n) =>
    `<image:image><image:loc>${origin}/images/${"x".repeat(200)}${n}.png</image:loc></image:image>`;
  const urls = range(50_000, (n) => `<url><loc>${origin}/listed/${n}</loc>${image(n).repeat(2)}</url>`);
  inChunks(response, "application/xml", `<urlset>\n${urls.join("\n")}</urlset>`);
}

async function until(server, route) {
  while (!["done", "failed"].includes((await server.json(route)).state)) await sleep(200);
  return (await server.json(route)).pages;
}
async function job(server, url, options = {}) {
  return until(server, `/api/crawls/${(await server.json("/api/crawls", { json: { url, ...options } })).id}`);
}
async function scan(server, url) {
  const { id } = await server.json("/api/sites", { json: { url } });
  return until(
    server,
    `/api/sites/${id}/scans/${(await server.json(`/api/sites/${id}/scans`, { method: "POST" })).id}`,
  );
}
const instant = async (server, url) => (await server.json(`/json/${url}`)).nodes.length;

const largeSite = generated(100_000);
function fromLargeSite({ url }, response) {
  const { status, type, body } = largeSite(url);
  response.writeHead(status, { "content-type": type }).end(body);
}

const MIXED = [...range(8, () => job), ...range(4, () => scan), ...range(3, () => instant)];
const LOADS = {
  pages: [largePages(PARAGRAPH), MIXED],
  links: [largePages(LINKS), MIXED],
  sitemaps: [
    { "/": page("Home"), "/sitemap.xml": withSitemap, "*": page("Listed") },
    range(6, () => (server, url) => job(server, url, { maxPages: 100 })),
  ],
  job: [{ "*": fromLargeSite }, [job]],
};

/** Runs a load's crawls at once, each on a site of its own. */
async function run([routes, crawls], server) {
  const sites = await Promise.all(crawls.map(() => startSite(routes)));
  const began = performance.now();
  const pages = await Promise.all(crawls.map((crawl, at) => crawl(server, sites[at].url)));
  const perSecond = (1000 * pages.reduce((sum, each) => sum + each)) / (performance.now() - began);
  for (const site of sites) site.close();
  return { "pages a second": Math.round(perSecond), pages: pages.join(" ") };
}

/** With `collects`, garbage is collected before each reading, which slows the crawls. */
async function measure(load, collects) {
  const address = await freeAddress();
  const server = await startServer({ env: { ...CONNECTIONS, SITELUME_INSPECT: address } });
  const heap = await inspectHeap(address);
  let speed: object | undefined;
  void run(load, server).then((result) => (speed = result));
  const readings = [];
  for (; !speed; await sleep(200)) readings.push(Math.round(await (collects ? heap.live() : heap.used())));
  const at = (share) => readings.toSorted((a, b) => a - b)[Math.floor(share * (readings.length - 1))];
  heap.close();
  await server.stop();
  return { "median MB": at(0.5), "95%": at(0.95), most: at(1), ...speed };
}

async function speedOf(binary?: string) {
  const server = await startServer({ env: CONNECTIONS, binary, checksAnswers: false });
  return run(LOADS.pages, server).finally(server.stop);
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : [...Object.keys(LOADS), "speed"]) {
  if (name === "speed")
    console.table({ now: await speedOf(), b123753: await speedOf(buildRelease("b123753")) });
  else
    console.table({
      [`${name}, with garbage`]: await measure(LOADS[name], false),
      [`${name}, after collections`]: await measure(LOADS[name], true),
    });
}
