// The built app against the real Worker: `node test/bench/app.ts [pages]`, on Node 24, after `npm run build`.
import { gzipSync } from "node:zlib";
import { launchChromium } from "../support/chromium.ts";
import { startServer, TOKEN } from "../support/server.ts";
import { delayed, page as html, startSite } from "../support/site.ts";

const PAGES = Number(process.argv[2] ?? 1000);
const CRAWLS = 20;
const LINKS = 10;
const DELAY_MS = 50;
const FIRST_LOADS = 5;
const BUDGETS = { scriptBytes: 100_000, firstNodesMs: 500, heapGrowth: 0.1 };

/** Every folder is a site of its own, so no crawl comes from the cache. */
function generated({ url }) {
  const [, folder, name] = url.split("/");
  if (name === undefined) return { status: 404 };
  const children = Array.from({ length: LINKS }, (_, at) => Number(name) * LINKS + at + 1);
  const reply = html(`Page ${name} of ${folder}`, "./", ...children.filter((child) => child < PAGES));
  return folder.startsWith("slow") ? delayed(DELAY_MS, reply)() : reply;
}

const site = await startSite({ "*": generated });
const server = await startServer();
const browser = await launchChromium();
const mapOf = (folder) => `${server.origin}/visual/${site.url}${folder}/?maxPages=${PAGES}#token=${TOKEN}`;

async function finished(page) {
  await page.getByText("The crawl is complete").waitFor({ timeout: 120_000 });
  await page.locator(`canvas[data-pages="${PAGES}"][data-settled="true"]`).waitFor();
}

/** Every script that an empty profile fetches until the map is at rest, the layout's worker included. */
async function scriptBytes() {
  const page = await browser.newPage();
  const scripts = new Set();
  page.context().on("request", (request) => request.url().endsWith(".js") && scripts.add(request.url()));
  await page.goto(mapOf("first"));
  await finished(page);
  await page.close();
  const bodies = await Promise.all([...scripts].map(async (url) => (await fetch(url)).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
}

/** From the start of navigation in an empty profile, on a site that takes 50 ms to answer. */
async function firstNodesMs(run) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (document.querySelector("canvas")?.dataset.pages > 0) globalThis.shownAt ??= performance.now();
    });
    observer.observe(document, { subtree: true, attributeFilter: ["data-pages"] });
  });
  await page.goto(mapOf(`slow${run}`));
  const shownAt = await (await page.waitForFunction(() => globalThis.shownAt)).jsonValue();
  await page.close();
  return Math.round(shownAt);
}

/** The heap after each crawl from the top bar, with a report and the table opened each time. */
async function heaps() {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const devtools = await page.context().newCDPSession(page);
  const used = [];
  await page.goto(mapOf("crawl1"));
  for (let crawl = 1; crawl <= CRAWLS; crawl++) {
    await page.getByRole("heading", { name: `of crawl${crawl}` }).waitFor();
    await finished(page);
    await page.keyboard.type("td");
    await page.getByRole("heading", { name: "Click path" }).waitFor();
    await page.getByRole("table").waitFor();
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    used.push(usedSize + backingStorageSize);
    await page.getByLabel("Site to map").fill(`${site.url}crawl${crawl + 1}/`);
    await page.keyboard.press("Enter");
  }
  return used;
}

try {
  const script = await scriptBytes();
  const times = [];
  for (let run = 0; run < FIRST_LOADS; run++) times.push(await firstNodesMs(run));
  const used = await heaps();
  const measured = {
    scriptBytes: script,
    firstNodesMs: times.sort((a, b) => a - b)[Math.floor(FIRST_LOADS / 2)],
    heapGrowth: Number((used.at(-1) / used[1] - 1).toFixed(3)),
  };
  const rows = Object.entries(BUDGETS).map(([name, budget]) => ({ name, measured: measured[name], budget }));
  console.log(`First nodes, ms: ${times.join(" ")}`);
  console.log(`Heap after each crawl, MB: ${used.map((bytes) => (bytes / 1e6).toFixed(2)).join(" ")}`);
  console.table(rows);
  if (rows.some(({ measured, budget }) => measured > budget)) process.exitCode = 1;
} finally {
  await browser.close();
  await server.stop();
  site.close();
}
