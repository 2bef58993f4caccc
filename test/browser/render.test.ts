import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { localBrowser } from "../../cli/io/browser/local-browser.ts";
import { nodeTransport } from "../../cli/io/node-transport.ts";
import { publicOnly } from "../../worker/crawl/http/public-only.ts";
import { chromiumPath } from "../support/browser/chromium.ts";
import { cli, folder, spawnCli } from "../support/cli.ts";
import { at, findingsOf, graphOf, paths } from "../support/crawl.ts";
import { startServer } from "../support/server.ts";
import { file, page, redirect, serveSite } from "../support/site.ts";

process.env.SITELUME_BROWSER = chromiumPath();

const app = (code, html = "") => `<!doctype html><title>app</title><body>${html}<div id="app"></div><script>
  const add = (href) => app.append(Object.assign(document.createElement("a"), { href, textContent: "link" }));
  ${code}</script>`;
const script = (code) => file("text/javascript", code);
const rendered = (url, options, setup) =>
  graphOf(url, { render: "auto", ...options }, { browser: localBrowser, ...setup });

test("a page's script cannot reach a private address, by any means", async () => {
  let connections = 0;
  const inner = createServer((socket) => socket.destroy(void connections++)).listen(0, "127.0.0.1");
  await once(inner, "listening");
  onTestFinished(() => void inner.close());
  const host = `127.0.0.1:${inner.address().port}`;
  const attempts = `Promise.allSettled([
    fetch("http://${host}/fetch", { mode: "no-cors" }),
    fetch("/redirect", { mode: "no-cors" }),
    new Promise((resolve) => (new WebSocket("ws://${host}/socket").onclose = resolve)),
  ])`;
  const site = await serveSite({
    "/": app(
      `const failed = (results) => results.filter(({ status }) => status === "rejected").length;
      ${attempts}.then((results) => add("/page-" + failed(results)));
      new Worker("/worker.js").onmessage = ({ data }) => add("/worker-" + failed(data));
      new SharedWorker("/worker.js");
      Object.assign(document.createElement("a"), { href: "http://${host}/popup", target: "_blank" }).click();`,
      `<iframe src="http://${host}/frame"></iframe><link rel="preconnect" href="http://${host}"><script src="http://${host}/script"></script>`,
    ),
    "/worker.js": script(`${attempts}.then((all) => postMessage(all.map(({ status }) => ({ status }))))`),
    "/redirect": redirect(`http://${host}/redirected`),
  });
  // The site is on loopback too, so it alone is let past the guard.
  const open = nodeTransport();
  const transport = (request) => (request.url.startsWith(site.url) ? open : publicOnly(open))(request);

  const graph = await rendered(site.url, {}, { transport });
  expect(paths(graph.nodes).sort()).toEqual(["/", "/page-2", "/worker-2"]);
  expect(connections).toBe(0);
});

test("routes are pages, and what scripts get wrong is found, with selectors", async () => {
  const site = await serveSite({
    "/": app(`const views = {
        "": () => ["#/a", "#/gone", "#/fort", "/missing"].forEach(add),
        "#/a": () => { app.innerHTML = '<h1>A</h1><p></p><p><img src="/gone.png"></p>'; import("/chunk.js").catch(() => null.x); },
        "#/gone": () => (app.innerHTML = "<h1>Site</h1><h2>Page not found</h2>"),
      };
      (views[location.hash] ?? (() => (app.innerHTML = "<h1>Gibt es nicht</h1>")))();`),
  });
  const graph = await graphOf(site.url, { rules: "links,image-alt" }, { browser: localBrowser });

  expect(graph.graph.options.render).toBe("auto");
  expect(at(graph.nodes, "/#/a")).toMatchObject({ h1: "A", depth: 1, rendered: true });
  expect(paths(findingsOf(graph, "soft-404"))).toEqual(["/#/gone", "/#/fort"]);
  expect(paths(findingsOf(graph, "broken")).sort()).toEqual(["/chunk.js", "/gone.png", "/missing"]);
  expect(findingsOf(graph, "script-error")).toMatchObject([
    { message: expect.stringContaining("TypeError"), from: [] },
  ]);
  expect(at(graph.graph.findings, "/missing").from).toMatchObject([
    { line: 0, selector: "#app > a:nth-of-type(4)" },
  ]);
  expect(findingsOf(graph, "image-alt")[0].from).toMatchObject([
    { line: 0, selector: "#app > p:nth-of-type(2) > img" },
  ]);
});

test("scripts read from other hosts without the site's credentials, and write nowhere", async () => {
  const cors = {
    "access-control-allow-origin": "*",
    "access-control-expose-headers": "x-next",
    "x-next": "/api-link",
  };
  const api = await serveSite({ "/list": { headers: cors } });
  const site = await serveSite({
    "/robots.txt": file("text/plain", "User-agent: *\nDisallow: /forbidden"),
    "/": app(
      `document.cookie = "own=1";
      fetch("${api.url}list", { headers: { "x-key": "k" } }).then((answer) => add(answer.headers.get("x-next")));
      fetch("/error").then((answer) => answer.json()).then(add);
      fetch("/forbidden"); fetch("/write", { method: "POST", body: JSON.stringify({ query: "query { a } mutation { b }" }) });
      navigator.serviceWorker.register("/sw.js").then(() => add("/installed"));
      window.open("/popup");
      let more = 0;
      onscroll = () => { add("/more-" + ++more); document.body.style.height = 3000 * (more + 1) + "px"; };`,
      "<style>body { height: 3000px }</style>",
    ),
    "/error": { status: 404, body: '"/error-link"' },
  });
  const graph = await rendered(site.url, { cookie: "secret=1", auth: "a:b" });

  expect(paths(graph.nodes).sort()).toEqual([
    "/",
    "/api-link",
    "/error-link",
    "/installed",
    "/more-1",
    "/more-2",
    "/more-3",
    "/popup",
  ]);
  expect(["/forbidden", "/write", "/sw.js"].map(site.count)).toEqual([0, 0, 0]);
  expect(findingsOf(graph, "script-error")).toEqual([]);
  expect(site.requests.find(({ path }) => path === "/error").headers.cookie).toBe("secret=1; own=1");
  const [{ headers }] = api.requests;
  expect([headers["x-key"], headers.cookie, headers.authorization]).toEqual(["k", undefined, undefined]);
});

test("auto renders two pages of a template whose scripts add nothing, and none without scripts", async () => {
  const posts = ["/1", "/2", "/3", "/4", "/5"];
  const site = await serveSite({
    "/": page("Home", ...posts),
    ...Object.fromEntries(
      posts.map((path) => [path, `${page(path, "/")}<script>window.n = ${path[1]}</script>`]),
    ),
  });
  const { nodes } = await rendered(site.url);
  expect(nodes.filter((node) => node.rendered)).toHaveLength(2);
});

test("a browser that dies is started again", async () => {
  const sockets = [];
  const browser = async (listener) => sockets[sockets.push(await localBrowser(listener)) - 1];
  const site = await serveSite({
    "/": app('add("/a")'),
    "/a": app('fetch("/fatal").then(() => add("/b"))'),
    "/fatal": (_request, _response, nth) => {
      if (nth === 1) sockets[0].close();
      return "{}";
    },
    "/b": page("B"),
  });
  const { nodes } = await rendered(site.url, {}, { browser });
  expect(paths(nodes)).toEqual(["/", "/a", "/b"]);
  expect(sockets).toHaveLength(2);
});

test("no browser outlives a crawl that is killed", async () => {
  const home = folder({ browser: `#!/bin/sh\necho $$ > "$0.pid"\nexec "${chromiumPath()}" "$@"` });
  chmodSync(join(home, "browser"), 0o755);
  const site = await serveSite({
    "/": app('fetch("/begun"); setTimeout(() => { while (true); }, 100)'),
    "/begun": "",
  });
  const child = spawnCli(["map", site.url], { env: { SITELUME_BROWSER: join(home, "browser") } });
  await expect.poll(() => site.count("/begun")).toBe(1);
  const group = readFileSync(join(home, "browser.pid"), "utf8").trim();
  const living = () =>
    String(spawnSync("ps", ["-A", "-o", "pgid=,stat="]).stdout).match(
      new RegExp(`^ *${group} +[^Z ]`, "gm"),
    ) ?? [];
  expect(living()).not.toEqual([]);

  child.kill("SIGKILL");
  await expect.poll(living).toEqual([]);
});

test("without a browser, an empty site gets no grade, and the command that installs one", async () => {
  const site = await serveSite({ "/": app('add("/a")') });
  const env = { SITELUME_BROWSER: join(folder(), "none") };
  const { stdout, stderr } = await cli(["audit", site.url, "--format", "json"], { env });
  expect(JSON.parse(stdout).score).toBeNull();
  expect(stderr).toContain("install chromium-headless-shell");
});

test("a server renders instant crawls and jobs for its owner alone, and caches them apart", async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const site = await serveSite({ "/": app('add("/a")'), "/a": app('add("/b")'), "/b": page("B") });
  const instant = `/json?url=${site.url}`;

  expect((await fetch(`${server.origin}${instant}&render=auto`)).status).toBe(401);
  expect(paths((await (await fetch(server.origin + instant)).json()).nodes)).toEqual(["/"]);
  expect(paths((await server.json(instant)).nodes)).toEqual(["/", "/a", "/b"]);
  expect((await server.call(instant)).headers.get("x-cache")).toBe("HIT");
  expect(paths((await (await fetch(server.origin + instant)).json()).nodes)).toEqual(["/"]);

  const { id } = await server.json("/api/crawls", { json: { url: site.url } });
  await expect.poll(() => server.json(`/api/crawls/${id}`)).toMatchObject({ state: "done", pages: 3 });
});
