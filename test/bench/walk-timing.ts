// How far the durations in a walk's log lie from a test server's set delays, with the built command line.
// Run `npm run build`, then `node test/run-ts.mjs test/bench/walk-timing.ts`.
import { once } from "node:events";
import { createServer } from "node:http";
import { cli } from "../support/cli.ts";

const DELAYS_MS = [0, 10, 50, 200];
const HITS_PER_WALKER = 150;
const TEXT = "<p>Some <b>words</b> to read.</p>".repeat(1500);
const PAGE = `<!doctype html>${DELAYS_MS.map((ms) => `<a href="/${ms}">${ms}</a>`).join("")}${TEXT}`;

const server = createServer((request, response) => {
  const answer = () => response.setHeader("content-type", "text/html").end(PAGE);
  const ms = Number(request.url.slice(1));
  if (ms > 0) setTimeout(answer, ms);
  else answer();
}).listen(0, "127.0.0.1");
await once(server, "listening");
const start = `http://127.0.0.1:${server.address().port}/0`;

const rows = [];
for (const walkers of [1, 8]) {
  const flags = ["--hits", String(HITS_PER_WALKER * walkers), "--walkers", String(walkers), "--seed", "1"];
  const { stdout: log } = await cli(["walk", start, ...flags]);
  const { groups } = JSON.parse((await cli(["report", "-", "--format", "json"], { input: log })).stdout);
  for (const { group, hits, p50, p95 } of groups.toReversed()) {
    const delay = Number(group.slice(1));
    const over = (seconds) => Number((seconds * 1000 - delay).toFixed(1));
    rows.push({ walkers, "delay ms": delay, hits, "median over, ms": over(p50), "95th over, ms": over(p95) });
  }
}
server.close();
console.table(rows);
