import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";

/** No label may be this long, so the name fails to resolve before any resolver is asked. */
export const NO_SUCH_HOST = `http://${"x".repeat(70)}.localhost/`;

export const page = (title, ...hrefs) =>
  `<!doctype html><title>${title}</title>\n${hrefs.map((href) => `<a href="${href}">to ${href}</a>`).join("\n")}`;
export const redirect = (location, status = 301, headers = {}) => ({
  status,
  headers: { location, ...headers },
});
export const file = (type, body = "x") => ({ headers: { "content-type": type }, body });
export const delayed = (ms, reply) => () => sleep(ms, reply);
export const sitemap = (...urls) =>
  file(
    "application/xml",
    `<urlset>\n${urls.map((url) => `<url><loc>${url}</loc></url>`).join("\n")}</urlset>`,
  );

/**
 * Serves a site on loopback until it is closed. `routes` maps a path with its query, or `*`, to
 * HTML, to `{ status, headers, body }`, or to `(request, response, nth) => either`; a function that
 * returns nothing answers by itself, or never. Any other path is a 404. `routes` may change later.
 */
export async function startSite(routes = {}, { tls, address = "127.0.0.1", port = 0 } = {}) {
  const requests = [];
  const counts = new Map();
  async function answer(request, response) {
    requests.push({
      path: request.url,
      method: request.method,
      headers: request.headers,
      at: performance.now(),
    });
    counts.set(request.url, (counts.get(request.url) ?? 0) + 1);
    const route = routes[request.url] ?? routes["*"] ?? { status: 404 };
    const reply =
      typeof route === "function" ? await route(request, response, counts.get(request.url)) : route;
    if (reply === undefined) return;
    const { status = 200, headers = {}, body = "" } = typeof reply === "string" ? { body: reply } : reply;
    const all = Object.entries({ "content-type": "text/html; charset=utf-8", ...headers });
    for (const [name, value] of all) if (value !== null) response.setHeader(name, value);
    response.statusCode = status;
    response.end(body);
  }

  const server = (tls ? createTlsServer(tls, answer) : createServer(answer)).listen(port, address);
  await once(server, "listening");
  const host = `${address}:${server.address().port}`;
  const origin = `${tls ? "https" : "http"}://${host}`;
  return {
    host,
    origin,
    url: `${origin}/`,
    routes,
    requests,
    /** How often a path was requested. */
    count: (path) => counts.get(path) ?? 0,
    close: () => server.close().closeAllConnections(),
  };
}

/** A site that lasts for one test. */
export async function serveSite(routes, options) {
  const site = await startSite(routes, options);
  onTestFinished(site.close);
  return site;
}

/** A site of 60 pages. Once 20 are served, `failure` answers every request until `isBack` says otherwise. */
export function serveDyingSite(failure, isBack = () => false) {
  const hrefs = Array.from({ length: 59 }, (_, n) => `/p${n}`);
  let served = 0;
  return serveSite({
    "*": (request) => {
      if (served >= 20 && !isBack()) return failure(request);
      if (request.url !== "/" && !hrefs.includes(request.url)) return { status: 404 };
      served++;
      return request.url === "/" ? page("Home", ...hrefs) : page(request.url);
    },
  });
}
