import { afterAll, beforeAll, expect, test } from "vitest";
import { useBrowser } from "../support/browser/browser.ts";
import { serveMapPage, settled, showGraph } from "../support/browser/map-page.ts";
import { flat, graphOf, manual } from "../support/graphs/site-shapes.ts";

const open = useBrowser();
const GRAPH = graphOf(manual(120));
const HUB = 1;
let server: Awaited<ReturnType<typeof serveMapPage>>;
beforeAll(async () => {
  server = await serveMapPage();
});
afterAll(() => server.close());

async function openMap(options = {}, graph = GRAPH) {
  const page = await open(options);
  await page.goto(server.url);
  await page.evaluate(() => map.setAppearance({ reducedMotion: true }));
  if (graph) await showGraph(page, graph);
  return page;
}

const at = (page, id) => page.evaluate((id) => map.positionOf(id), id);
const places = (page) => page.evaluate(() => Array.from({ length: 120 }, (_, id) => map.positionOf(id)));
const reported = (page, name) =>
  page.evaluate((name) => calls.filter(([each]) => each === name).map((call) => call[1]), name);
const pixels = (page) => page.evaluate(() => document.querySelector("canvas").toDataURL());

async function act(page, action) {
  await page.evaluate(action);
  await settled(page);
}

async function movedByDrag(page, button) {
  const before = await places(page);
  await page.mouse.move(before[HUB].x, before[HUB].y);
  await page.mouse.down({ button });
  await page.mouse.move(before[HUB].x + 60, before[HUB].y + 40, { steps: 4 });
  await page.mouse.up({ button });
  await settled(page);
  const after = await places(page);
  expect(after[HUB].x).toBeCloseTo(before[HUB].x + 60, 0);
  expect(await reported(page, "onSelect")).toEqual([HUB]);
  return after.filter(({ x, y }, id) => Math.hypot(x - before[id].x, y - before[id].y) > 1).length;
}

test("a left drag brings the neighbours along", async () => {
  expect(await movedByDrag(await openMap(), "left")).toBeGreaterThan(3);
});

test("a right drag moves only that page", async () => {
  expect(await movedByDrag(await openMap(), "right")).toBe(1);
});

test.each([[["right"]], [["left", "right"]], [["right", "left"]]])(
  "after the drags %j, another sizing leaves a page as far from its section as it was put",
  async (buttons) => {
    const page = await openMap();
    const leaf = GRAPH.nodes.findIndex(({ parent }) => parent === HUB);
    for (const button of buttons) {
      const { x, y } = await at(page, HUB);
      await page.mouse.move(x, y);
      await page.mouse.down({ button });
      await page.mouse.move(x + (button === "right" ? 200 : 0), y + 40, { steps: 2 });
      await page.mouse.up({ button });
      await settled(page);
    }
    const put = await at(page, HUB);
    await act(page, () => map.setAppearance({ sizeBy: "inbound" }));
    expect(await at(page, HUB)).toMatchObject({ x: expect.closeTo(put.x, 0), y: expect.closeTo(put.y, 0) });
    expect(put.x - (await at(page, leaf)).x).toBeGreaterThan(100);
  },
);

test("what was dragged stays while the crawl grows", async () => {
  const page = await openMap({}, null);
  await showGraph(page, graphOf(manual(120), 60), { growing: true });
  const { x, y } = await at(page, HUB);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 40);
  await page.mouse.up();
  await showGraph(page, GRAPH);
  expect(await at(page, HUB)).toMatchObject({ x: expect.closeTo(x + 60, 0), y: expect.closeTo(y + 40, 0) });
});

test("hover, click, double click and a click on the background are reported", async () => {
  const page = await openMap();
  const plain = await pixels(page);
  const { x, y } = await at(page, 50);
  await page.mouse.dblclick(x, y);
  await settled(page);
  expect(await pixels(page)).not.toBe(plain);
  await page.mouse.click(2, 2);
  await settled(page);
  expect(await reported(page, "onHover")).toMatchObject([{ shape: "dot", id: 50 }, null]);
  expect(await reported(page, "onSelect")).toEqual([50, 50, null]);
  expect(await reported(page, "onDoubleClick")).toEqual([50]);
  expect((await pixels(page)) === plain).toBe(true);
});

test("the wheel zooms about the pointer, and the view is reported once at rest", async () => {
  const page = await openMap();
  const before = await at(page, 50);
  await page.mouse.move(Math.round(before.x), Math.round(before.y));
  await page.mouse.wheel(0, -200);
  await expect.poll(() => reported(page, "onViewChange"), { timeout: 10_000 }).toHaveLength(1);
  const after = await at(page, 50);
  expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(1);
  expect(after.radius).toBeGreaterThan(before.radius);
});

test("a tap selects and two fingers zoom", async () => {
  const page = await openMap({ hasTouch: true, viewport: { width: 390, height: 760 } });
  const span = async () => (await at(page, HUB)).y - (await at(page, 0)).y;
  const before = await span();
  const { x, y } = await at(page, HUB);
  await page.touchscreen.tap(x, y);
  const devtools = await page.context().newCDPSession(page);
  for (const [type, apart] of [["touchStart", 40], ["touchMove", 60], ["touchMove", 80], ["touchEnd"]]) {
    const touchPoints = apart ? [-apart, apart].map((dx, id) => ({ id, x: 195 + dx, y: 20 })) : [];
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await settled(page);
  expect(await reported(page, "onSelect")).toEqual([HUB]);
  expect((await span()) / before).toBeCloseTo(2, 1);
});

test("a streamed crawl ends in the same picture as a loaded one", async () => {
  const page = await openMap();
  const loaded = await pixels(page);
  await act(page, () => [map.clear(), map.setAppearance({ reducedMotion: false })]);
  for (const pages of [10, 60]) await showGraph(page, graphOf(manual(120), pages), { growing: true });
  await showGraph(page, GRAPH);
  expect((await pixels(page)) === loaded).toBe(true);
});

test("a flight asked for before the layout lands clear of the legend, and its view holds on a phone", async () => {
  const page = await openMap({}, null);
  await page.evaluate(() => [map.setInsets({ top: 0, bottom: 200 }), map.flyTo(50)]);
  await showGraph(page, GRAPH);
  expect(await at(page, 50)).toMatchObject({ x: expect.closeTo(640), y: expect.closeTo(300) });

  await act(page, () => [map.setInsets({ top: 0, bottom: 0 }), map.flyTo(50)]);
  const phone = await openMap({ viewport: { width: 400, height: 800 } }, null);
  await phone.evaluate((view) => map.setView(view), await page.evaluate(() => map.getView()));
  await showGraph(phone, GRAPH);
  expect(await at(phone, 50)).toMatchObject({ x: expect.closeTo(200, 0), y: expect.closeTo(400, 0) });
});

test("a pan, which shifts pixels, leaves no seams", async () => {
  const page = await openMap();
  await act(page, () => map.zoomBy(1.5));
  const [whileAway, strayPixels] = await page.evaluate(async () => {
    const context = document.querySelector("canvas").getContext("2d");
    const before = context.getImageData(0, 0, 1280, 800).data;
    async function changedBy(...steps) {
      for (const step of steps) {
        map.panBy(step, step);
        await new Promise(requestAnimationFrame);
      }
      const after = context.getImageData(0, 0, 1280, 800).data;
      return after.filter((value, at) => Math.abs(value - before[at]) > 90).length;
    }
    return [await changedBy(90, 90, 90), await changedBy(-135, -135)];
  });
  expect(whileAway).toBeGreaterThan(0);
  expect(strayPixels).toBe(0);
});

test("an idle map asks for no frames", async () => {
  const page = await openMap();
  await act(page, () => [map.setAppearance({ reducedMotion: false }), map.select(50), map.flyTo(50)]);
  const requests = await page.evaluate(async () => {
    let count = 0;
    globalThis.requestAnimationFrame = () => count++;
    await new Promise((resolve) => setTimeout(resolve, 300));
    return count;
  });
  expect(requests).toBe(0);
});

test("the PNG is the screen at twice the size, with a legend below", async () => {
  const page = await openMap();
  const size = await page.evaluate(async () => {
    const { width, height } = await createImageBitmap(await map.toPng());
    return { width, height };
  });
  expect(size.width).toBe(2560);
  expect(size.height).toBeGreaterThan(1600);
});

test("hostile titles and URLs stay text in a well-formed SVG", async () => {
  const page = await openMap({}, null);
  const graph = graphOf(flat(3));
  Object.assign(graph.nodes[1], {
    title: "</text><script>]]>&\u0000\u001b\uffff\ud800!",
    url: 'https://site.test/"><a>&',
  });
  await showGraph(page, graph);
  const read = await page.evaluate(async () => {
    const svg = new DOMParser().parseFromString(await map.toSvg(), "image/svg+xml");
    const pages = [...svg.querySelectorAll("[data-url]")].map((each) => [each.dataset.url, each.textContent]);
    return { pages, strays: svg.querySelectorAll("parsererror, script, a").length };
  });
  expect(read.strays).toBe(0);
  expect(read.pages).toContainEqual([graph.nodes[1].url, `</text><script>]]>&${"\ufffd".repeat(4)}!`]);
});
