import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { proxyChooser } from "../../../cli/io/network/proxy-choice.ts";
import { refererFor } from "../../../worker/crawl/http/identity.ts";
import { certificate } from "../../support/certificate.ts";
import { folder } from "../../support/cli.ts";
import { at, graphOf, paths } from "../../support/crawl.ts";
import { file, page, redirect, serveSite, sitemap } from "../../support/site.ts";

afterEach(() => vi.unstubAllEnvs());

const portOf = ({ origin }) => Number(new URL(origin).port);
const trust = ({ cert }) => vi.stubEnv("SSL_CERT_FILE", `${folder({ "ca.pem": cert })}/ca.pem`);
const LOGIN = `Basic ${btoa("me:p@ss%")}`;

/** Leads every host to one site on loopback, but for three that it refuses, cannot reach or never answers for. */
async function serveProxy(site, login = "me:p%40ss%25") {
  const to = { host: "127.0.0.1", port: portOf(site) };
  const server = createServer((request, response) => {
    const { "proxy-authorization": given, ...headers } = request.headers;
    if (given !== LOGIN) return void response.writeHead(407).end();
    const path = request.url.replace(`http://${headers.host}`, "");
    forward({ ...to, path, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ).end();
  });
  server.on("connect", ({ url, headers }, socket) => {
    onTestFinished(() => void socket.destroy());
    socket.on("error", () => {});
    if (url === "silent.test:443") return;
    const refusal =
      headers["proxy-authorization"] === LOGIN ? { "blocked.test:443": 403, "dead.test:443": 502 }[url] : 407;
    if (refusal) return void socket.end(`HTTP/1.1 ${refusal} No\r\n\r\n`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(to).on("error", () => {})).pipe(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  for (const name of ["http_proxy", "https_proxy"])
    vi.stubEnv(name, `${login}@127.0.0.1:${server.address().port}`);
  vi.stubEnv("no_proxy", "unused.test");
}

describe("a proxy", () => {
  it("carries http, with its password, and keeps a path that starts with two slashes", async () => {
    const site = await serveSite({ "/": page("Home", "http://site.test//a"), "//a": page("A") });
    await serveProxy(site);
    expect((await graphOf("http://site.test/")).nodes.map(({ title }) => title)).toEqual(["Home", "A"]);
  });

  it("tunnels https, and its own answers are not taken for a site's", async () => {
    const tls = await certificate({ name: "site.test" });
    const others = ["blocked", "dead", "silent", "misnamed"].map((name) => `https://${name}.test/`);
    const site = await serveSite({ "/": page("Home", ...others) }, { tls });
    trust(tls);
    await serveProxy(site);
    const { graph } = await graphOf("https://site.test/", { verify: "all", retries: 0, timeout: 2 });
    expect(
      Object.fromEntries(graph.findings.map(({ url, kind, message }) => [url, `${kind}: ${message}`])),
    ).toEqual({
      [others[0]]: "unverified: The request did not get past the proxy, since it refuses this host",
      [others[1]]: "broken: No connection",
      [others[2]]: "unverified: No answer in time",
      [others[3]]: "unverified: The TLS certificate was not accepted, since it is for another host name",
    });
    expect(site.requests.filter(({ headers }) => headers["proxy-authorization"])).toEqual([]);
  });

  it("is named as the fault if it wants another password, is down or is of another kind", async () => {
    const site = await serveSite();
    await serveProxy(site, "me:wrong");
    for (const scheme of ["http", "https"])
      await expect(graphOf(`${scheme}://site.test/`)).rejects.toThrow(/name:password@/);
    site.close();
    vi.stubEnv("https_proxy", site.origin);
    await expect(graphOf("site.test", { retries: 0 })).rejects.toThrow(
      /proxy, since it could not be reached/,
    );
    vi.stubEnv("https_proxy", `socks5://${site.host}`);
    await expect(graphOf("site.test")).rejects.toThrow(/SOCKS is not supported/);
  });

  it.each([
    ["a.test", "http://www.a.test/", false],
    ["a.test", "http://nota.test/", true],
    ["x, .A.test", "http://a.test/", false],
    ["a.test:81", "http://a.test/", true],
    ["a.test:80", "http://a.test/", false],
    ["192.0.2.0/24", "http://192.0.2.7/", false],
    ["192.0.2.0/24", "http://198.51.100.7/", true],
    ["2001:db8::1", "http://[2001:db8::1]/", false],
    ["*", "http://a.test/", false],
    ["", "http://shop.localhost:3000/", false],
    ["", "http://[::1]/", false],
    ["", "https://a.test/", false],
  ])("with NO_PROXY=%s is used for %s: %s", (NO_PROXY, url, used) => {
    expect(proxyChooser({ HTTP_PROXY: "p:1", NO_PROXY })(new URL(url))).toBe(used ? "http://p:1" : undefined);
  });
});

it("says that a certificate is self-signed, and how to trust it", async () => {
  const tls = await certificate();
  const site = await serveSite({ "/": page("Home") }, { tls });
  await expect(graphOf(site.url)).rejects.toThrow(/self-signed.*SSL_CERT_FILE/);
  trust(tls);
  expect((await graphOf(site.url)).nodes).toHaveLength(1);
});

it("finds a name under .localhost on this machine", async () => {
  const site = await serveSite({ "/": page("Home") });
  expect((await graphOf(`http://shop.localhost:${portOf(site)}/`)).nodes[0].title).toBe("Home");
});

it.each([
  ["http", "https", true],
  ["https", "http", false],
])("keeps credentials when a site leads from %s to %s: %s", async (from, to, isKept) => {
  const sent = new Map();
  async function transport({ url, headers }) {
    sent.set(url, headers.authorization);
    const { status, headers: own = {} } =
      url === `${from}://a.test/` ? redirect(`${to}://a.test/`) : { status: 200 };
    return { kind: "incoming", status, header: (name) => own[name], setCookies: [], async *body() {} };
  }
  await graphOf(`${from}://a.test/`, { auth: "a:b" }, { transport });
  expect(sent.get(`${to}://a.test/`)).toBe(isKept ? `Basic ${btoa("a:b")}` : undefined);
});

it("asks for each kind as a browser does, and names no secret or sitemap as the Referer", async () => {
  const other = await serveSite({ "*": file("image/png") });
  const site = await serveSite({
    "/?token=secret": page("Home", "/a?p=2"),
    "/a?p=2": `<link rel=stylesheet href=/s.css><script src=/s.js></script><img src=${other.url}i.png>`,
    "/s.css": file("text/css", "a { background: url(/b.png) }"),
    "/sitemap.xml": () => sitemap(`${site.url}listed`),
  });
  await graphOf(`${site.url}?token=secret`, { verify: "all" });
  const asked = (path, { requests } = site) => {
    const { accept, referer } = requests.find((request) => request.path === path).headers;
    return [accept.split(",")[0], referer?.replace(site.origin, "")];
  };
  expect([
    ...["/a?p=2", "/s.css", "/s.js", "/b.png", "/listed"].map((path) => asked(path)),
    asked("/i.png", other),
  ]).toEqual([
    ["text/html", "/"],
    ["text/css", "/a?p=2"],
    ["*/*", "/a?p=2"],
    ["image/avif", "/s.css"],
    ["text/html", undefined],
    ["image/avif", "/"],
  ]);
  expect(refererFor("http://a.test/", "https://a.test/x")).toBeUndefined();
});

it("reports a script or stylesheet that is answered with HTML", async () => {
  const assets =
    "<link rel=stylesheet href=/gone.css><script src=/gone.js></script><script src=/count></script>";
  const site = await serveSite({
    "/": page("Home") + assets,
    "/count": "",
    "*": '<title>App</title><div id="root"></div><script src="/gone.js"></script>',
  });
  const { findings } = (await graphOf(site.url)).graph;
  const linked = findings.filter(({ from }) => from.length > 0);
  expect([paths(linked), at(linked, "/gone.js").kind]).toEqual([["/gone.css", "/gone.js"], "html-asset"]);
});
