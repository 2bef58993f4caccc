// Runs crawls in workerd, and measures its time, its CPU and its JavaScript heap.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { freeAddress, inspectHeap } from "../../support/platform/heap.ts";
import { startServer } from "../../support/server.ts";
import { CONCURRENCY } from "./processes.ts";
import { generated, serve } from "./sites.ts";

const SAMPLE_MS = 100;
const TICKS_PER_SECOND = 100;

export function workerdPid(server) {
  return readFileSync(`${server.data}/server.pid`, "utf8").split("\n")[1];
}

export function cpuSeconds(server) {
  const [user, system] = readFileSync(`/proc/${workerdPid(server)}/stat`, "utf8")
    .split(" ")
    .slice(13, 15);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** Measures `use(server)` on a new server. `megabytes` is the most memory seen, buffers included, and garbage too unless it `collects` it. */
export async function inWorker(use, collects = false) {
  const address = await freeAddress();
  const server = await startServer({ env: { SITELUME_INSPECT: address } });
  try {
    const heap = await inspectHeap(address);
    let [megabytes, isRunning] = [0, true];
    const watching = (async () => {
      for (; isRunning; await sleep(SAMPLE_MS))
        megabytes = Math.max(megabytes, await (collects ? heap.live() : heap.used()));
    })();
    const [began, cpuBefore] = [performance.now(), cpuSeconds(server)];
    const more = await use(server);
    const [wall, cpu] = [(performance.now() - began) / 1000, cpuSeconds(server) - cpuBefore];
    isRunning = false;
    await watching;
    heap.close();
    return { wall, cpu, megabytes, ...more };
  } finally {
    await server.stop();
  }
}

/** Milliseconds until a whole response has come. */
export async function timed(server, path) {
  const began = performance.now();
  const response = await server.call(path);
  if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
  for await (const _ of response.body);
  return performance.now() - began;
}

/** A job and the download of its graph, while `/api/health` and a cached `/json` are asked for in turn. */
export async function job(site) {
  const small = await serve(generated(100));
  const result = await inWorker(async (server) => {
    await timed(server, `/json/${small.url}`);
    const { id } = await server.json("/api/crawls", { json: { url: site.url, concurrency: CONCURRENCY } });
    const waits = { health: [], cached: [] };
    let running = true;
    const asking = (async () => {
      for (; running; await sleep(500)) {
        waits.health.push(await timed(server, "/api/health"));
        waits.cached.push(await timed(server, `/json/${small.url}`));
      }
    })();
    await timed(server, `/api/crawls/${id}/events`);
    const { state, error } = await server.json(`/api/crawls/${id}`);
    if (state !== "done") throw new Error(`The job is ${state}: ${error}`);
    await timed(server, `/api/crawls/${id}/graph`);
    running = false;
    await asking;
    return { waits };
  });
  small.close();
  return result;
}
