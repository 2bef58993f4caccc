// The folded map of a large job: `node test/run-ts.mjs test/bench/job-map.ts [PAGES]`, after `npm run build`.
// Every page has 50 links and lies in one folder, so its section has all 100,000 as direct children.
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../support/server.ts";
import { page, startSite } from "../support/site.ts";

const PAGES = Number(process.argv[2] ?? 100_000);
const LINKS = 50;

function generated({ url }) {
  const number = url === "/shop/" ? 0 : Number(url.slice("/shop/".length));
  if (!url.startsWith("/shop/")) return { status: 404 };
  const links = Array.from({ length: LINKS }, (_, at) => (number * LINKS + at + 1) % PAGES || "./");
  return page(`Item ${number}`, ...links);
}

const site = await startSite({ "*": generated });
let server = await startServer();

async function timed(route) {
  const began = performance.now();
  const answer = await server.json(route);
  return { answer, ms: Math.round(performance.now() - began) };
}

/** With the longest that another request had to wait meanwhile. */
async function measure(name, route) {
  let isDone = false;
  let health = 0;
  const asking = timed(route).finally(() => (isDone = true));
  for (; !isDone; await sleep(10)) health = Math.max(health, (await timed("/api/health")).ms);
  const { answer, ms } = await asking;
  return { name, ms, nodes: answer.nodes?.length, "slowest /api/health, ms": health };
}

try {
  const order = { url: `${site.url}shop/`, maxPages: PAGES, concurrency: 16 };
  const job = `/api/crawls/${(await server.json("/api/crawls", { json: order })).id}`;
  const reach = async (isThere) => {
    while (!isThere(await server.json(job))) await sleep(500);
  };
  await reach(({ pages }) => pages > PAGES * 0.75);
  await server.json(`${job}/map`);
  await reach(({ pages }) => pages > PAGES * 0.85);
  const rows = [await measure("Map, while it runs", `${job}/map`)];
  await reach(({ state }) => state !== "running");

  await server.kill();
  server = await startServer({ data: server.data });
  const last = encodeURIComponent(`${site.url}shop/${PAGES - 1}`);
  rows.push(
    await measure("Map, after a restart", `${job}/map`),
    await measure("Opening a part", `${job}/map?open=${PAGES - 1}`),
    await measure("A page's report", `${job}/page?url=${last}`),
    await measure("Its referrers", `${job}/referrers?url=${last}`),
    await measure("The table's last rows, by title", `${job}/pages?sort=title&cursor=${PAGES - 100}`),
  );
  console.log((await server.json(job)).pages, "pages");
  console.table(rows);
} finally {
  await server.stop();
  site.close();
}
