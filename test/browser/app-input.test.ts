import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { sectionsOf } from "../../web/layout/tree/sections.ts";
import {
  button,
  DEMO_PAGES,
  distance,
  dropFile,
  eventually,
  mapOf,
  panelText,
  settled,
  spotOf,
  useApp,
  useDemoGraph,
} from "../support/browser/app.ts";
import { accessibilityFaults } from "../support/browser/browser.ts";
import { cli, folder } from "../support/cli.ts";
import { sampleGraph } from "../support/graphs/sample-graph.ts";
import { page as html, serveSite } from "../support/site.ts";

const app = useApp();
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const { graph, idOf } = useDemoGraph(app);

describe("saved graphs", () => {
  test("map --format html writes the same app, in which a site's text stays text", async () => {
    const title = "</script><!--<script><img src=x onerror=alert(1)>";
    const site = await serveSite({ "/": html(title.replaceAll("<", "&lt;"), "/a"), "/a": html("A") });
    const file = join(folder(), "map.html");
    expect((await cli(["map", site.url, "--format", "html", "-o", file])).code).toBe(0);
    const page = await app.newPage({ offline: true });
    await page.goto(pathToFileURL(file).href);
    await mapOf(page, 2);
    expect(await page.getByRole("heading", { level: 2 }).innerText()).toBe(title);
  });

  test("a dropped graph opens, also in UTF-16, and a wrong file is explained", async () => {
    const page = await app.open("/");
    await dropFile(page, "pages.csv", "url,title\n");
    expect(await page.getByRole("dialog", { name: "pages.csv could not be opened" }).innerText()).toContain(
      "not JSON",
    );
    await page.keyboard.press("Escape");
    const saved = JSON.stringify(sampleGraph({ "/": {}, "/é": {} }));
    await dropFile(page, "site.json", Buffer.from(`\uFEFF${saved}`, "utf16le"));
    await mapOf(page, 2);
    await page.reload();
    await page.getByText("site.json was read from your disk").waitFor();
  });
});

describe("hands and keys", () => {
  /** Drags a page onto its neighbour, and says how far each ended up from where the neighbour was. */
  async function dragOnto(page, mouseButton) {
    const ids = [idOf("/plants/trees/yew"), idOf("/plants/trees/ginkgo")];
    const [from, to] = [await spotOf(page, ids[0]), await spotOf(page, ids[1])];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down({ button: mouseButton });
    await page.mouse.move(to.x + 1, to.y, { steps: 6 });
    await page.mouse.up({ button: mouseButton });
    await settled(page);
    await eventually(() => panelText(page)).toMatch(/^Yew/);
    return {
      dragged: distance(await spotOf(page, ids[0]), to),
      neighbour: distance(await spotOf(page, ids[1]), to),
    };
  }

  test("a left drag opens the report and the neighbours make room", async () => {
    const { dragged, neighbour } = await dragOnto(await app.openDemo(), "left");
    expect(dragged).toBeLessThan(3);
    expect(neighbour).toBeGreaterThan(3);
  });

  test("a right drag moves only that page", async () => {
    const { dragged, neighbour } = await dragOnto(await app.openDemo(), "right");
    expect(dragged).toBeLessThan(3);
    expect(neighbour).toBeLessThan(0.1);
  });

  const spots = (page) =>
    page
      .locator("canvas")
      .evaluate(({ map }, length) => Array.from({ length }, (_, id) => map.positionOf(id)), DEMO_PAGES);
  /** The pages that are drawn both times, and moved by more than so many pixels. */
  const moved = (before, after, pixels = 0.5) =>
    after.flatMap((spot, id) => (spot && before[id] && distance(spot, before[id]) > pixels ? [id] : []));
  const branchOf = (path) => sectionsOf(graph()).pages(idOf(path));

  async function touchDrag(page, id, dx, dy, isLong = false) {
    const { x, y } = await spotOf(page, id);
    const input = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => input.send("Input.dispatchTouchEvent", { type, touchPoints });
    // A quick drag sends both events at once, or a slow machine would make a long press of it.
    const pressed = touch("touchStart", { x, y });
    if (isLong) await page.locator('canvas[style*="grabbing"]').waitFor();
    await Promise.all([pressed, touch("touchMove", { x: x + dx, y: y + dy })]);
    await touch("touchEnd");
    await settled(page);
  }

  test("a left drag takes the branch and tugs the parent, and stays until the layout is reset", async () => {
    const page = await app.openDemo();
    const plants = idOf("/plants/");
    const [before, from] = [await spots(page), await spotOf(page, plants)];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(from.x, from.y + 120, { steps: 4 });
    await page.mouse.up();
    await settled(page);
    const after = await spots(page);
    expect(moved(before, after, 60)).toEqual(expect.arrayContaining(branchOf("/plants/")));
    expect(moved(before, after, 3)).toContain(0);
    expect(moved(before, after).length).toBeLessThan(DEMO_PAGES);

    for (const drawn of [DEMO_PAGES - branchOf("/plants/").length + 1, DEMO_PAGES]) {
      await page.keyboard.press("x");
      await eventually(async () => (await spots(page)).filter(Boolean).length).toBe(drawn);
      await settled(page);
      expect(moved(after, await spots(page))).toEqual([]);
    }
    await page.keyboard.press("s");
    await eventually(async () => (await spots(page)).map(({ radius }) => radius)).not.toEqual(
      after.map(({ radius }) => radius),
    );
    await settled(page);
    expect(moved(after, await spots(page))).not.toContain(plants);

    await page.getByLabel("Size").first().selectOption("bytes");
    await button(page, "Reset layout").click();
    await eventually(async () => moved(before, await spots(page))).toEqual([]);
  });

  test("a finger drags a branch, or after a long press one page, and the sheet neither turns nor hides it", async () => {
    const page = await app.openDemo("", PHONE);
    const alpines = idOf("/plants/alpines/");
    const before = await spots(page);
    await touchDrag(page, alpines, 30, 0);
    await eventually(() => panelText(page)).toMatch(/^Alpines/);
    const after = await spots(page);
    expect((await spotOf(page, alpines)).y).toBeLessThan(
      (await page.getByRole("complementary").boundingBox()).y,
    );
    // The camera may have slid up to clear the sheet, so only sideways movement is compared.
    const sideways = after.map(({ x }, id) => x - before[id].x);
    for (const id of branchOf("/plants/alpines/")) expect(sideways[id]).toBeGreaterThan(20);
    expect(sideways.filter((dx) => Math.abs(dx) < 0.5).length).toBeGreaterThan(DEMO_PAGES / 3);

    await touchDrag(page, alpines, -30, 0, true);
    expect(moved(after, await spots(page))).toEqual([alpines]);
  });

  test("in a tall window with the panel hidden, a drag does not turn the map", async () => {
    const page = await app.openDemo("", { viewport: { width: 900, height: 1400 } });
    await button(page, "Hide the panel").click();
    await settled(page);
    const alpines = idOf("/plants/alpines/");
    const before = await spots(page);
    const { x, y } = await spotOf(page, alpines);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y + 30, { steps: 6 });
    await page.mouse.up();
    await eventually(() => panelText(page)).toMatch(/^Alpines/);
    await settled(page);
    // The camera may have slid sideways to clear the panel, so only downward movement is compared.
    const down = (await spots(page)).map((spot, id) => spot.y - before[id].y);
    for (const id of branchOf("/plants/alpines/")) expect(down[id]).toBeGreaterThan(20);
    expect(down.filter((dy) => Math.abs(dy) < 0.5).length).toBeGreaterThan(DEMO_PAGES / 3);
  });

  test("a double tap folds, and a tap low on the map presses nothing in the sheet", async () => {
    const page = await app.openDemo("", PHONE);
    const input = await page.context().newCDPSession(page);
    const { x, y } = await spotOf(page, idOf("/plants/alpines/"));
    const tap = [
      { type: "touchStart", touchPoints: [{ x, y }] },
      { type: "touchEnd", touchPoints: [] },
    ];
    await Promise.all([...tap, ...tap].map((event) => input.send("Input.dispatchTouchEvent", event)));
    await eventually(() => page.url()).toContain("fold=/plants/alpines/");
    await settled(page);

    await page.evaluate(() => addEventListener("click", () => (globalThis.wasClicked = true)));
    const all = await spots(page);
    const lowest = all.indexOf(
      all
        .filter(Boolean)
        .filter(({ y }) => y < 450)
        .sort((a, b) => b.y - a.y)[0],
    );
    const low = await spotOf(page, lowest);
    await page.touchscreen.tap(low.x, low.y);
    await eventually(() => panelText(page)).toContain("Status");
    await settled(page);
    expect(await page.evaluate(() => globalThis.wasClicked)).toBeUndefined();
    expect((await spotOf(page, lowest)).y).toBeLessThan(
      (await page.getByRole("complementary").boundingBox()).y,
    );
  });

  test("on a phone a tap opens the report, two fingers zoom, and nothing spills sideways", async () => {
    const page = await app.openDemo("", PHONE);
    const { x, y } = await spotOf(page, 0);
    await page.touchscreen.tap(x, y);
    await eventually(() => panelText(page)).toMatch(/^Larkfield Gardens .* Status 200/);
    await settled(page);

    const before = await spotOf(page, 0);
    const input = await page.context().newCDPSession(page);
    for (const [type, apart] of [["touchStart", 30], ["touchMove", 60], ["touchMove", 90], ["touchEnd"]]) {
      const touchPoints = apart
        ? [-apart, apart].map((dx, id) => ({ id, x: before.x + dx, y: before.y }))
        : [];
      await input.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await eventually(async () => (await spotOf(page, 0)).radius).toBeGreaterThan(1.5 * before.radius);
    expect(await page.evaluate(() => document.querySelector("main").scrollWidth)).toBe(PHONE.viewport.width);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("the keyboard walks the sections, and lists its shortcuts", async () => {
    const page = await app.openDemo();
    const heading = () => page.getByRole("heading", { level: 2 }).innerText();
    for (const [key, title] of [
      ["d", "Larkfield Gardens"],
      ["d", "Visit"],
      ["n", "The gardens"],
      ["u", "Larkfield Gardens"],
    ]) {
      await page.keyboard.press(key);
      await eventually(heading).toBe(title);
    }
    await page.keyboard.press("Escape");
    await settled(page);
    const before = await spotOf(page, 0);
    await page.keyboard.press("ArrowRight");
    await eventually(async () => (await spotOf(page, 0)).x).toBeLessThan(before.x - 50);
    await page.keyboard.press("?");
    expect(await page.getByRole("dialog").innerText()).toContain("Search the pages");
  });
});

test.each(["light", "dark"])("axe-core finds nothing on any screen in the %s theme", async (colorScheme) => {
  const page = await app.open("/", { colorScheme });
  // A dialog's code is loaded when it is first asked for, so it opens some time after the click.
  async function openDialog(name) {
    await button(page, name).click();
    await page.getByRole("dialog", { name }).waitFor();
  }
  const steps = [
    () => page.getByText("Options", { exact: true }).click(),
    () =>
      page
        .getByRole("link", { name: "Map the demo site" })
        .click()
        .then(() => mapOf(page, DEMO_PAGES)),
    () => page.keyboard.press("2").then(() => button(page, /in a template/).click()),
    () =>
      page.keyboard
        .press("t")
        .then(() => page.getByRole("cell", { name: "Dibber", exact: true }).first().click()),
    () => page.keyboard.press("t").then(() => page.getByLabel("Search pages").fill("rose")),
    () => button(page, "Filter").click(),
    () => button(page, "Export").click(),
    () => openDialog("Crawl options"),
    () => page.keyboard.press("Escape").then(() => openDialog("Keyboard shortcuts")),
    () => page.goto(`${app.server.origin}/nowhere/`).then(() => page.getByRole("heading").waitFor()),
    () =>
      button(page, "Sign out")
        .click()
        .then(() => button(page, "Sign in").click()),
  ];
  for (const step of steps) {
    await step();
    expect(await accessibilityFaults(page), String(step)).toEqual([]);
  }
});

test("the theme follows the system until the other one is chosen, and that choice is kept", async () => {
  const page = await app.open("/", { colorScheme: "dark" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await background()).toBe("rgb(14, 19, 32)");
  await button(page, "Use the light theme").click();
  await page.reload();
  await button(page, "Use the dark theme").waitFor();
  expect(await background()).toBe("rgb(251, 250, 247)");
});

test("the first map needs at most 150 kB of gzipped script, the layout's worker included", async () => {
  async function scriptsFor(address, pages) {
    const page = await app.newPage();
    const scripts = new Set();
    page.context().on("request", (request) => request.url().endsWith(".js") && scripts.add(request.url()));
    await page.goto(`${app.server.origin}/visual/${address}`);
    await mapOf(page, pages);
    const bodies = await Promise.all([...scripts].map(async (url) => (await fetch(url)).arrayBuffer()));
    return {
      names: [...scripts].join(),
      bytes: bodies.reduce((sum, body) => sum + gzipSync(body).length, 0),
    };
  }
  const sound = await serveSite({ "/": html("Home", "/a"), "/a": html("A") });
  const first = await scriptsFor(sound.url, 2);
  expect(first.names).toContain("worker");
  expect(first.bytes).toBeLessThanOrEqual(150_000);

  // The demo has dead links, so the matcher follows once its crawl has ended.
  const later = (await scriptsFor(`${app.demo}?maxPages=300`, DEMO_PAGES)).bytes - first.bytes;
  expect(later).toBeGreaterThan(0);
  expect(later).toBeLessThanOrEqual(10_000);
});

test("a crawl that asks for a rule beyond the first script's gets its findings", async () => {
  const site = await serveSite({ "/": `${html("Home")}<img src="data:,">` });
  const page = await app.open(`/visual/${site.url}?rules=image-alt`);
  await mapOf(page, 1);
  await page.getByRole("tab", { name: /^Findings/ }).click();
  await eventually(() => panelText(page)).toMatch(/Image without alternative text/);
});

test("an unknown address says that nothing is there, also in the tab's title, and offers a way on", async () => {
  const page = await app.open("/sites/nowhere");
  await eventually(() => page.title()).toBe("There is nothing at this address · sitelume");
  await page.getByRole("link", { name: "All sites" }).click();
  await eventually(() => page.title()).toBe("Portfolio · sitelume");
});

test("a map whose layout script is gone, as after a deploy, says so and offers a reload", async () => {
  const page = await app.newPage();
  await page.context().route("**/layout-worker-*.js", (route) => route.fulfill({ status: 404 }));
  await page.goto(`${app.server.origin}/visual/${app.demo}?maxPages=300`);
  await button(page, "Reload the page").click({ trial: true });
  expect(await page.getByRole("alert").textContent()).toContain("could not be loaded");
});
