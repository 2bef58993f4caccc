import { once } from "node:events";
import { connect, createServer } from "node:net";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { readLightGraph } from "../../worker/model/light/read.ts";
import { manual } from "../model/editions/sites.ts";
import { certificate } from "../support/certificate.ts";
import { folder } from "../support/cli.ts";
import { at, graphOf, paths } from "../support/crawl.ts";
import { dashboard } from "../support/dashboard.ts";
import { startServer } from "../support/server.ts";
import { page, serveSite } from "../support/site.ts";

const TLS_HANDSHAKE = 22;

const server = await startServer();
afterAll(() => server.stop());

async function graphOfJob(json, { json: ask } = server) {
  const { id } = await ask("/api/crawls", { json });
  await vi.waitUntil(async () => (await ask(`/api/crawls/${id}`)).state === "done", 40_000);
  return ask(`/api/crawls/${id}/graph`);
}

/** A mirror has the same host and port, so one port must answer both with and without TLS. */
async function serveBothWays(routes, tls) {
  const [plain, secure] = [await serveSite(routes), await serveSite(routes, { tls })];
  const front = createServer((socket) => {
    socket.once("data", (first) => {
      const { port } = new URL((first[0] === TLS_HANDSHAKE ? secure : plain).url);
      const back = connect(Number(port), "127.0.0.1").on("error", () => socket.destroy());
      back.write(first);
      socket
        .on("error", () => back.destroy())
        .pipe(back)
        .pipe(socket);
    });
  }).listen(0, "127.0.0.1");
  await once(front, "listening");
  onTestFinished(() => void front.close());
  return { host: `127.0.0.1:${front.address().port}`, plain };
}

test("a scan's map has the editions, and the twins of a plain crawl", async () => {
  const site = await serveSite(manual());
  const api = dashboard(server);
  const { id } = await api.add({ url: site.url });
  await api.scan(id);
  const map = readLightGraph(await api.json(`/${id}/scans/latest/tree`));
  const whole = await graphOf(site.url);
  const placesIn = ({ nodes }) => nodes.map(({ url, edition, twinOf }) => [url, edition, twinOf]);
  expect(map.graph.editions).toEqual(whole.graph.editions);
  expect(placesIn(map)).toEqual(placesIn(whole));
  expect(at(map.nodes, "/de/docs/1.0/about")).toMatchObject({
    edition: "de/1.0",
    twinOf: at(map.nodes, "/docs/about").id,
  });
});

test("a job requests no page of another edition", async () => {
  const site = await serveSite(manual());
  const { nodes, graph } = await graphOfJob({ url: site.url, edition: "de/1.0" });
  const docs = ["", "about", "prices", "contact"].map((name) => `/de/docs/1.0/${name}`);
  expect(paths(nodes)).toEqual(["/", "/de/", ...docs]);
  expect(site.requests.filter(({ path }) => path.includes("docs"))).toHaveLength(docs.length);
  expect(at(graph.resources, "/docs/2.0/")).toMatchObject({ verdict: "unchecked", why: "edition" });
});

test("a job reads a site once though it links to itself over http", async () => {
  const routes = { "/a": page("A", "/b"), "/b": page("B", "/") };
  const tls = await certificate();
  const trusting = await startServer({
    env: { NODE_EXTRA_CA_CERTS: `${folder({ "ca.pem": tls.cert })}/ca.pem` },
  });
  onTestFinished(trusting.stop);
  const { host, plain } = await serveBothWays(routes, tls);
  routes["/"] = page("Home", `http://${host}/a`);
  const { nodes, graph } = await graphOfJob({ url: `https://${host}/` }, trusting);
  expect(nodes.map(({ url }) => url)).toEqual(["/", "/a", "/b"].map((path) => `https://${host}${path}`));
  expect(graph.findings).toMatchObject([{ kind: "insecure-link", url: `http://${host}/a` }]);
  expect(plain.count("/b")).toBe(0);
});
