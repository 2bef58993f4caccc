// 200 anonymous clients for a minute: `node test/run-ts.mjs test/bench/load.ts [seconds]`, after a build. Needs Linux.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../support/server.ts";

const CLIENTS = 200;
const SITES = 20;
const PAGES = 10;
const SEATS = 3;
const THINK_MS = 1000;
const FIRST_INTERVAL_MS = 10_000;
const seconds = Number(process.argv[2] ?? 60);

/** A crawl's pages share its query, so the site knows which crawls are under way, and when each began. */
const spans = new Map();
async function startSite(number) {
  const host = `127.0.0.${number + 2}`;
  const site = createServer((request, response) => {
    const [path, crawl] = request.url.split("?");
    if (crawl) spans.set(crawl, { host, from: Date.now(), ...spans.get(crawl), to: Date.now() });
    const links = Array.from({ length: PAGES }, (_, n) => `<a href="/${n}?${crawl ?? ""}">${n}</a>`);
    response.writeHead(/^\/\d*$/.test(path) ? 200 : 404, { "content-type": "text/html" });
    setTimeout(() => response.end(`<title>${path}</title>${links.join("")}`), 20);
  });
  await once(site.listen(0, host).unref(), "listening");
  return `http://${host}:${site.address().port}/`;
}

const sites = await Promise.all(Array.from({ length: SITES }, (_, number) => startSite(number)));
const server = await startServer();
const endsAt = Date.now() + seconds * 1000;
const answers = {};
let wrongVerdicts = 0;

/** Asks in turn for a crawl of its own, which is limited, and for one that all share. */
async function client(number) {
  const headers = { "x-client": `192.0.2.${number + 1}` };
  let lastSent = -Infinity;
  for (let turn = 0; Date.now() < endsAt; turn++) {
    const isOwn = turn % 2 === 0;
    const target = isOwn ? `${sites[(number + turn) % SITES]}?c=${number}-${turn}` : sites[number % SITES];
    const query = new URLSearchParams({ url: target, maxPages: String(PAGES) });
    const sent = Date.now();
    const response = await fetch(`${server.origin}/${number % 2 ? "json" : "events"}?${query}`, { headers });
    const text = await response.text();
    const kind = text.includes('"type":"error"')
      ? "failed"
      : `${response.status} ${response.headers.get("x-cache")}`;
    answers[kind] = (answers[kind] ?? 0) + 1;
    if (isOwn && response.ok) {
      if (Date.now() - lastSent < FIRST_INTERVAL_MS) wrongVerdicts++;
      lastSent = sent;
    } else if (isOwn && response.status === 429 && turn === 0 && text.includes("Your address"))
      wrongVerdicts++;
    await sleep(THINK_MS * (0.5 + number / CLIENTS));
  }
}

const pids = readFileSync(`${server.data}/server.pid`, "utf8").trim().split("\n");
const megabytes = (pid) =>
  Math.round(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024);
for (const site of sites) await server.json(`/json/${site}?maxPages=${PAGES}`);
const sampler = setInterval(
  () => console.log("MB of the edge and of workerd:", ...pids.map(megabytes)),
  10_000,
);
try {
  await Promise.all(Array.from({ length: CLIENTS }, (_, number) => client(number)));
} finally {
  clearInterval(sampler);
  await server.stop();
}

const all = [...spans.values()];
const beside = (one) =>
  all.filter(({ host, from, to }) => host === one.host && from <= one.from && one.from < to);
const mostAtOnce = Math.max(...all.map((one) => beside(one).length));
console.log({ answers, crawls: all.length, wrongVerdicts, mostAtOnce });
const failed = Object.keys(answers).some((kind) => !/^(200|429)/.test(kind));
process.exit(failed || wrongVerdicts > 0 || mostAtOnce > SEATS ? 1 : 0);
