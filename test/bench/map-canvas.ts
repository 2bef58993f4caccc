// node test/run-ts.mjs test/bench/map-canvas.ts [GRAPH.json ...]
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { chromiumPath } from "../support/browser/chromium.ts";
import { mapScripts, serveMapPage, settled, showGraph } from "../support/browser/map-page.ts";
import { graphOf, SHAPES } from "../support/graphs/site-shapes.ts";

const FRAMES = 90;
const IDLE_MS = 2000;
const CRAWLS = 20;

const server = await serveMapPage(process.cwd());
const browser = await chromium.launch({ executablePath: chromiumPath(), args: ["--disable-gpu"] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(server.url);
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

async function metric(name: string): Promise<number> {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return metrics.find((each) => each.name === name).value;
}

/** The page's own CPU a frame, rasterising included, and the time between frames, which other programs lengthen. */
async function pan() {
  const before = await metric("TaskDuration");
  const gaps = await page.evaluate(async (frames) => {
    const { x, y, scale } = map.getView();
    const times = [];
    for (let frame = 0; frame <= frames; frame++) {
      map.setView({ x: x + (300 * Math.sin(frame / 15)) / scale, y, scale });
      times.push(await new Promise(requestAnimationFrame));
    }
    return times
      .slice(1)
      .map((time, at) => time - times[at])
      .sort((a, b) => a - b);
  }, FRAMES);
  const cpu = (1000 * ((await metric("TaskDuration")) - before)) / FRAMES;
  const tenths = (ms: number): number => Math.round(ms * 10) / 10;
  return {
    "CPU ms": tenths(cpu),
    "median ms": tenths(gaps[FRAMES / 2]),
    "p95 ms": tenths(gaps[Math.floor(0.95 * FRAMES)]),
  };
}

const files = process.argv.slice(2);
const graphs = files.length
  ? files.map((file) => [basename(file), JSON.parse(readFileSync(file, "utf8"))])
  : ["manual", "shop", "wiki"].map((name) => [name, graphOf(SHAPES[name](10_000), 10_000)]);
const rows = [];
await page.evaluate(() => map.setAppearance({ reducedMotion: true }));
for (const [name, graph] of graphs) {
  await page.evaluate(() => map.clear());
  await showGraph(page, graph);
  for (const zoom of [1, 2, 4, 8]) {
    await page.evaluate((zoom) => [map.fit(), map.zoomBy(zoom)], zoom);
    await settled(page);
    rows.push({ name, pages: graph.nodes.length, zoom, ...(await pan()) });
  }
}
console.table(rows);

await settled(page);
const busy = await metric("TaskDuration");
await sleep(IDLE_MS);
console.log(
  `Idle: ${(1000 * ((await metric("TaskDuration")) - busy)).toFixed(1)} ms of CPU in ${IDLE_MS} ms`,
);

const heaps = [];
for (let crawl = 0; crawl < CRAWLS; crawl++) {
  await page.evaluate(() => map.clear());
  for (const pages of [30, 300, 1000])
    await showGraph(page, graphOf(SHAPES.manual(1000), pages), { growing: pages < 1000 });
  await devtools.send("HeapProfiler.collectGarbage");
  heaps.push((await metric("JSHeapUsedSize")) / 1e6);
}
console.log(`Heap: ${heaps[1].toFixed(2)} MB after 2 crawls, ${heaps.at(-1).toFixed(2)} MB after ${CRAWLS}`);

for (const [name, script] of Object.entries(await mapScripts(process.cwd()))) {
  console.log(`Script of the ${name}: ${(gzipSync(script).length / 1000).toFixed(1)} kB gzipped`);
}
await browser.close();
server.close();
