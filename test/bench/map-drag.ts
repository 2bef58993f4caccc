// node test/run-ts.mjs test/bench/map-drag.ts [PAGES]
import { chromium } from "playwright-core";
import { chromiumPath } from "../support/browser/chromium.ts";
import { serveMapPage, showGraph } from "../support/browser/map-page.ts";
import { graphOf, SHAPES } from "../support/graphs/site-shapes.ts";

const PAGES = Number(process.argv[2] ?? 1000);
const FRAMES = 60;

const server = await serveMapPage(process.cwd());
const browser = await chromium.launch({ executablePath: chromiumPath(), args: ["--disable-gpu"] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(server.url);
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

async function cpuMs(): Promise<number> {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
}

/** Swings a page through the map, one move a frame, and lets go. */
async function drag(id: number) {
  const from = await page.evaluate((id) => map.positionOf(id), id);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + 5, from.y);
  const before = await cpuMs();
  const gaps = await page.evaluate(
    async ([{ x, y }, frames]) => {
      const times = [];
      for (let frame = 0; frame <= frames; frame++) {
        const to = { clientX: x + 200 * Math.sin(frame / 12), clientY: y + 2 * frame, pointerId: 1 };
        document.querySelector("canvas").dispatchEvent(new PointerEvent("pointermove", to));
        times.push(await new Promise(requestAnimationFrame));
      }
      return times.slice(1).map((time, at) => time - times[at]);
    },
    [from, FRAMES],
  );
  const cpu = ((await cpuMs()) - before) / FRAMES;
  const droppedAt = performance.now();
  await page.mouse.up();
  await page.waitForFunction(() => document.querySelector("canvas").dataset.settled === "true");
  return {
    "CPU ms a frame": cpu.toFixed(1),
    "median ms between frames": gaps.sort((a, b) => a - b)[FRAMES / 2].toFixed(1),
    "ms to rest": Math.round(performance.now() - droppedAt),
  };
}

const rows = [];
for (const name of ["manual", "shop", "wiki"]) {
  await page.evaluate(() => map.clear());
  await showGraph(page, graphOf(SHAPES[name](PAGES), PAGES));
  for (const id of [0, 1]) rows.push({ name, page: id, ...(await drag(id)) });
}
console.table(rows);
await browser.close();
server.close();
