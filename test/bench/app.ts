// The built app against the real Worker: `node test/run-ts.mjs test/bench/app.ts [URL]`, after `npm run build`.
// With the URL of a site on loopback, the heap is measured on that site.
import { gzipSync } from "node:zlib";
import { launchChromium } from "../support/browser/chromium.ts";
import { startServer, TOKEN } from "../support/server.ts";
import { delayed, page as html, startSite } from "../support/site.ts";

const PAGES = 1000;
const CRAWLS = 20;
const LINKS = 10;
const DELAY_MS = 50;
const FIRST_CRAWLS = 5;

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
const target = process.argv[2] ?? `${site.url}large/`;
const map = `${server.origin}/visual/${target}?maxPages=${PAGES}&refresh=true#token=${TOKEN}`;

async function finished(page) {
  await page.getByRole("button", { name: "Crawl again", disabled: false }).waitFor({ timeout: 120_000 });
  await page.locator('canvas[data-settled="true"]').waitFor();
}

/** Every script that an empty profile fetches until the map is at rest, the layout's worker included. */
async function scriptBytes() {
  const page = await browser.newPage();
  const scripts = new Set();
  page.context().on("request", (request) => request.url().endsWith(".js") && scripts.add(request.url()));
  await page.goto(map);
  await finished(page);
  await page.close();
  const bodies = await Promise.all([...scripts].map(async (url) => (await fetch(url)).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
}

/** From Enter in the start dialog, on a site that takes 50 ms to answer. */
async function firstNodesMs(run) {
  const page = await browser.newPage();
  await page.goto(`${server.origin}/#token=${TOKEN}`);
  await page.getByLabel("Site’s address").fill(`${site.url}slow${run}/`);
  const ms = await page.evaluate(async () => {
    const began = performance.now();
    document.querySelector("dialog form").requestSubmit();
    while (!(document.querySelector("canvas")?.dataset.pages > 0)) await new Promise(requestAnimationFrame);
    return performance.now() - began;
  });
  await page.close();
  return Math.round(ms);
}

/** The heap in use, and how much of it is not code that V8 has compiled as it warmed up. */
async function heapOf(devtools) {
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  const chunks = [];
  const collect = ({ chunk }) => chunks.push(chunk);
  devtools.on("HeapProfiler.addHeapSnapshotChunk", collect);
  await devtools.send("HeapProfiler.takeHeapSnapshot");
  devtools.off("HeapProfiler.addHeapSnapshotChunk", collect);

  const { snapshot, nodes } = JSON.parse(chunks.join(""));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  let code = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    if (types[0][nodes[at]] === "code") code += nodes[at + fields.indexOf("self_size")];
  }
  const all = usedSize + backingStorageSize;
  return { all, data: all - code };
}

/** The heap after the second and the last of many crawls, each started from the top bar. */
async function heaps() {
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  const measured = [];
  await page.goto(map);
  for (let crawl = 1; crawl <= CRAWLS; crawl++) {
    await finished(page);
    if (crawl === 2 || crawl === CRAWLS) measured.push(await heapOf(devtools));
    await page.getByLabel("Site to map").press("Enter");
    await page.getByRole("button", { name: "Cancel" }).waitFor();
  }
  return measured;
}

try {
  const script = await scriptBytes();
  const times = [];
  for (let run = 0; run < FIRST_CRAWLS; run++) times.push(await firstNodesMs(run));
  const [second, last] = await heaps();
  const growth = (part) => Number((100 * (last[part] / second[part] - 1)).toFixed(1));
  const rows = [
    { name: "First load, gzipped script bytes", measured: script, budget: 100_000 },
    {
      name: "First nodes, median ms",
      measured: times.toSorted((a, b) => a - b)[FIRST_CRAWLS >> 1],
      budget: 500,
    },
    { name: "Heap growth, %", measured: growth("all"), budget: 10 },
    { name: "Heap growth without compiled code, %", measured: growth("data"), budget: 10 },
  ];
  console.log({ times, second, last });
  console.table(rows);
  if (rows.some(({ measured, budget }) => measured > budget)) process.exitCode = 1;
} finally {
  await browser.close();
  await server.stop();
  site.close();
}
