import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect } from "vitest";
import type { Graph } from "../../../worker/model/graph/graph.ts";
import { startServer, TOKEN } from "../server.ts";
import { useBrowser } from "./browser.ts";

const WAIT = { timeout: 20_000 };

export const eventually = (read) => expect.poll(read, WAIT);

/** The real Worker with its demo site, and a browser, for one test file. */
export function useApp() {
  const newPage = useBrowser();
  const app = {
    server: undefined,
    demo: "",
    newPage,
    /** Opens an address of the app as its owner. */
    async open(path: string, options = {}): Promise<Page> {
      const page = await newPage(options);
      await page.goto(`${app.server.origin}${path}${path.includes("#") ? "&" : "#"}token=${TOKEN}`);
      return page;
    },
    /** The demo's finished map. Only a file's first call crawls it; the others are served from the cache. */
    async openDemo(fragment = "", options = {}): Promise<Page> {
      const page = await app.open(`/visual/${app.demo}?maxPages=300${fragment}`, options);
      await mapOf(page, DEMO_PAGES);
      return page;
    },
  };
  beforeAll(async () => {
    app.server = await startServer({ flags: ["--allow-private", "--demo", "--trust-header", "x-client"] });
    app.demo = (await app.server.json("/api/health")).demo;
  });
  afterAll(() => app.server?.stop());
  return app;
}

export const DEMO_PAGES = 144;

/** Crawls the demo before a file's tests, so that they can name its pages by path. */
export function useDemoGraph(app) {
  let graph: Graph;
  beforeAll(async () => {
    graph = await app.server.json(`/json/${app.demo}?maxPages=300`);
  });
  const idOf = (path: string) => graph.nodes.findIndex(({ url }) => url === new URL(path, app.demo).href);
  return { graph: () => graph, idOf };
}

/** Waits until the crawl has ended and the map shows this many pages, at rest. */
export async function mapOf(page: Page, pages: number): Promise<void> {
  await page.locator(`canvas[data-pages="${pages}"]`).waitFor({ state: "attached" });
  await button(page, "Cancel").waitFor({ state: "detached" });
  await settled(page);
}

export async function settled(page: Page): Promise<void> {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.locator('canvas[data-settled="true"]').waitFor({ state: "attached" });
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

/** The side panel's text, on one line. */
export async function panelText(page: Page): Promise<string> {
  return (await page.getByRole("tabpanel").innerText()).replace(/\s+/g, " ");
}

/** Where a node is in the window; null if it is not drawn. */
export function spotOf(page: Page, id: number) {
  return page.locator("canvas").evaluate((canvas, id) => {
    const spot = canvas.map.positionOf(id);
    const { left, top } = canvas.getBoundingClientRect();
    return spot && { x: spot.x + left, y: spot.y + top, radius: spot.radius };
  }, id);
}

/** The text of one column's cells, for the rows that are rendered. */
export async function column(page: Page, number: number): Promise<string[]> {
  const cells = await page.locator(`tbody td:nth-child(${number})`).allInnerTexts();
  return cells.map((text) => text.trim());
}

export async function exported(
  page: Page,
  format: string,
): Promise<{ name: string; path: string; bytes: Buffer }> {
  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, new RegExp(`^${format}`)).click(),
  ]);
  const path = await download.path();
  return { name: download.suggestedFilename(), path, bytes: readFileSync(path) };
}

export async function dropFile(
  page: Page,
  name: string,
  content: string | Buffer,
  onto = "main",
): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(content).toString("base64")],
  );
  await page.locator("main h1").waitFor({ state: "attached" });
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await page.dispatchEvent(onto, "drop", { dataTransfer });
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
