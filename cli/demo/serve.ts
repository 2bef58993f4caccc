import { once } from "node:events";
import { createServer, type OutgoingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { DAY_MS } from "../../worker/model/time.ts";
import { BLANK_FILES, FAILING, REDIRECTS, SLOW_MS } from "./contents.ts";
import { between, type DemoPage, pages } from "./pages.ts";
import {
  FINDER_HTML,
  FINDER_PATH,
  FINDER_SCRIPT,
  html,
  picture,
  STYLESHEET,
  script,
  sitemap,
} from "./render.ts";

const HOST = "127.0.0.1";
const HTML = "text/html; charset=utf-8";
const LAST_EDIT = Date.UTC(2026, 11, 1);

interface DemoResponse {
  status: number;
  headers: OutgoingHttpHeaders;
  body: string | Uint8Array;
  delayMs?: number;
}

type DemoFile = [type: string, body: DemoResponse["body"]];

/** Serves the demo site on loopback. Port 0 takes a free one; `url` ends in a slash. */
export async function serveDemo(port: number): Promise<{ url: string; close(): void }> {
  const site = new Map(pages().map((page) => [page.path, page]));
  const origin = (): string => `http://${HOST}:${(server.address() as AddressInfo).port}`;
  const server = createServer((request, response) => {
    const [path = "/"] = (request.url ?? "/").split("?", 1);
    const { status, headers, body, delayMs } = answer(path, site, origin());
    setTimeout(() => {
      response.writeHead(status, { ...headers, "content-length": Buffer.byteLength(body) }).end(body);
    }, delayMs);
  });
  await once(server.listen(port, HOST), "listening");
  return { url: `${origin()}/`, close: () => server.close().closeAllConnections() };
}

function answer(path: string, site: Map<string, DemoPage>, origin: string): DemoResponse {
  const page = site.get(path);
  if (page) {
    const menu = [...site.values()].filter(({ up }) => up?.path === "/");
    const modified = new Date(LAST_EDIT - between(path, 0, 500) * DAY_MS).toUTCString();
    const headers = { "content-type": HTML, "last-modified": modified };
    return { status: 200, headers, body: html(page, menu), delayMs: SLOW_MS[path] ?? page.delayMs };
  }
  const location = REDIRECTS[path] ?? site.get(`${path}/`)?.path;
  if (location) return { status: 301, headers: { location }, body: "" };

  const [type, body] = file(path, site, origin) ?? [];
  if (body) return { status: 200, headers: { "content-type": type, "cache-control": "max-age=86400" }, body };
  const [status, title] = path === FAILING ? [500, "Something went wrong"] : [404, "Page not found"];
  return {
    status,
    headers: { "content-type": HTML },
    body: `<!doctype html><title>${title}</title>${title}`,
  };
}

function file(path: string, site: Map<string, DemoPage>, origin: string): DemoFile | undefined {
  const blank = BLANK_FILES[path];
  if (blank) return [blank[0], new Uint8Array(blank[1])];
  if (/^\/images\/[\w-]+\.svg$/.test(path)) return ["image/svg+xml", picture(path)];
  const files: Record<string, DemoFile> = {
    "/assets/site.css": ["text/css", STYLESHEET],
    "/assets/site.js": ["text/javascript", script(24_000)],
    "/assets/basket.js": ["text/javascript", script(310_000)],
    [FINDER_PATH]: [HTML, FINDER_HTML],
    "/assets/finder.js": ["text/javascript", FINDER_SCRIPT],
    "/robots.txt": [
      "text/plain",
      `User-agent: *\nDisallow: /shop/basket\n\nSitemap: ${origin}/sitemap.xml\n`,
    ],
    "/sitemap.xml": ["application/xml", sitemap(origin, [...site.values()])],
  };
  return files[path];
}
