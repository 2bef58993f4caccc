// node test/run-ts.mjs test/bench/map-canvas.ts [PAGES | GRAPH.json ...]
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { chromiumPath } from "../support/browser/chromium.ts";
import { mapScripts, serveMapPage, settled, showGraph } from "../support/browser/map-page.ts";
import { lightGraphOf } from "../support/graphs/light-graph.ts";
import { graphOf, SHAPES } from "../support/graphs/site-shapes.ts";

const FRAMES = 90;
const SCALES = [0.1, 0.3, 0.5, 1, 3];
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
async function move(how: "pan" | "zoom") {
  const before = await metric("TaskDuration");
  const gaps = await page.evaluate(
    async ([frames, how]) => {
      const { x, y, scale } = map.getView();
      const times = [];
      for (let frame = 0; frame <= frames; frame++) {
        const swing = Math.sin(frame / 15);
        map.setView(
          how === "pan" ? { x: x + (300 * swing) / scale, y, scale } : { x, y, scale: scale * 1.5 ** swing },
        );
        times.push(await new Promise(requestAnimationFrame));
      }
      return times
        .slice(1)
        .map((time, at) => time - times[at])
        .sort((a, b) => a - b);
    },
    [FRAMES, how],
  );
  const cpu = (1000 * ((await metric("TaskDuration")) - before)) / FRAMES;
  return {
    [`${how} CPU ms`]: Math.round(cpu),
    [`${how} median`]: Math.round(gaps[FRAMES / 2]),
    [`${how} p95`]: Math.round(gaps[Math.floor(0.95 * FRAMES)]),
  };
}

async function heapMb(): Promise<number> {
  await devtools.send("HeapProfiler.collectGarbage");
  return (await metric("JSHeapUsedSize")) / 1e6;
}

/** The time to the first picture, and the heap that the map adds to that of its graph. */
async function open(name: string, json: string): Promise<void> {
  await page.evaluate((json) => {
    map.clear();
    globalThis.graph = JSON.parse(json);
  }, json);
  const heap = await heapMb();
  const ms = await page.evaluate(async () => {
    const start = performance.now();
    map.setGraph(graph);
    while (document.querySelector("canvas").dataset.pages === "0") await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return Math.round(performance.now() - start);
  });
  console.log(`${name}: first picture after ${ms} ms, and ${Math.round((await heapMb()) - heap)} MB of heap`);
}

const given = process.argv.slice(2);
const pages = Number(given[0] ?? 100_000);
const rows = [];
await page.evaluate(() => map.setAppearance({ reducedMotion: true }));
for (const name of pages ? ["manual", "shop", "wiki"] : given) {
  await open(
    name,
    pages ? JSON.stringify(lightGraphOf(graphOf(SHAPES[name](pages), pages))) : readFileSync(name, "utf8"),
  );
  const fit = await page.evaluate(() => [map.zoomBy(1), map.getView()][1]);
  // The closer views are of a page in the thick of the map.
  const thick = await page.evaluate(() => [map.flyTo(graph.nodes.length >> 1), map.getView()][1]);
  for (const view of [
    fit,
    ...SCALES.filter((scale) => scale > fit.scale).map((scale) => ({ ...thick, scale })),
  ]) {
    await page.evaluate((view) => map.setView(view), view);
    await settled(page);
    const panning = await move("pan");
    await page.evaluate((view) => map.setView(view), view);
    rows.push({ name: basename(name), scale: view.scale, ...panning, ...(await move("zoom")) });
  }
}
console.table(rows);

await settled(page);
const busy = await metric("TaskDuration");
await sleep(IDLE_MS);
console.log(
  `Idle: ${(1000 * ((await metric("TaskDuration")) - busy)).toFixed(1)} ms of CPU in ${IDLE_MS} ms`,
);

await page.evaluate(() => delete globalThis.graph);
const heaps = [];
for (let crawl = 0; crawl < CRAWLS; crawl++) {
  await page.evaluate(() => map.clear());
  for (const pages of [30, 300, 1000])
    await showGraph(page, graphOf(SHAPES.manual(1000), pages), { growing: pages < 1000 });
  heaps.push(await heapMb());
}
console.log(`Heap: ${heaps[1].toFixed(2)} MB after 2 crawls, ${heaps.at(-1).toFixed(2)} MB after ${CRAWLS}`);

for (const [name, script] of Object.entries(await mapScripts(process.cwd()))) {
  console.log(`Script of the ${name}: ${(gzipSync(script).length / 1000).toFixed(1)} kB gzipped`);
}
await browser.close();
server.close();
