// A page with nothing on it but a map, under the strictest policy that the app could have.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { Page } from "playwright-core";
import type { Graph } from "../../../worker/model/graph/graph.ts";

const HTML = `<!doctype html><meta name="viewport" content="width=device-width"><title>Map</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="/page.css"><canvas></canvas>
<script type="module" src="/page.js"></script>`;
const CSS = "body { margin: 0 } canvas { display: block; width: 100vw; height: 100vh }";
const SCRIPT = `
  import { MapView } from "../../../web/map/map-view.ts";
  import { workerRunner } from "../../../web/layout/runner.ts";
  globalThis.calls = [];
  const names = ["onSelect", "onHover", "onDoubleClick", "onViewChange"];
  const callbacks = names.map((name) => [name, (...values) => calls.push([name, ...values])]);
  globalThis.map = new MapView(document.querySelector("canvas"), workerRunner(), Object.fromEntries(callbacks));`;

/** Minified, as a visitor gets it. `root` is the project's folder. */
export async function mapScripts(root = fileURLToPath(new URL("../../..", import.meta.url))) {
  async function bundle(contents: string): Promise<string> {
    const stdin = { contents, resolveDir: `${root}/test/support/browser` };
    const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: "esm", write: false });
    return outputFiles[0].text;
  }
  return {
    page: await bundle(SCRIPT),
    worker: await bundle('import "../../../web/layout/layout-worker.ts";'),
  };
}

export async function serveMapPage(root?: string): Promise<{ url: string; close(): void }> {
  const scripts = await mapScripts(root);
  const files = {
    "/page.css": ["text/css", CSS],
    "/page.js": ["text/javascript", scripts.page],
    "/layout-worker.ts": ["text/javascript", scripts.worker],
  };
  const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:";
  const server = createServer((request, response) => {
    const [type, body] = files[request.url] ?? ["text/html", HTML];
    response.writeHead(200, { "content-type": `${type}; charset=utf-8`, "content-security-policy": policy });
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

export async function settled(page: Page): Promise<void> {
  await page.waitForSelector('canvas[data-settled="true"]');
}

export async function showGraph(page: Page, graph: Graph, options = {}): Promise<void> {
  await page.evaluate(
    ([json, options]) => map.setGraph(JSON.parse(json), options),
    [JSON.stringify(graph), options],
  );
  await settled(page);
}
