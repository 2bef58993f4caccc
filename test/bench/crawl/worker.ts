// Runs crawls in workerd, and measures its time, its CPU and its JavaScript heap.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "undici";
import { startServer } from "../../support/server.ts";
import { CONCURRENCY } from "./processes.ts";
import { generated, serve } from "./sites.ts";

const SAMPLE_MS = 100;
const TICKS_PER_SECOND = 100;

/** The Worker's heap through the DevTools protocol, garbage not yet collected included. */
async function watchHeap(port) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/app`);
  await once(socket, "open");
  const heap = { most: 0, close: () => socket.close() };
  const ask = () =>
    socket.readyState === WebSocket.OPEN && socket.send('{"id":1,"method":"Runtime.getHeapUsage"}');
  socket.onmessage = ({ data }) => {
    const { id, result } = JSON.parse(data);
    if (id !== 1) return;
    heap.most = Math.max(heap.most, result.usedSize / 1e6);
    setTimeout(ask, SAMPLE_MS);
  };
  ask();
  return heap;
}

export function workerdPid(server) {
  return readFileSync(`${server.data}/server.pid`, "utf8").split("\n")[1];
}

function cpuSeconds(server) {
  const [user, system] = readFileSync(`/proc/${workerdPid(server)}/stat`, "utf8")
    .split(" ")
    .slice(13, 15);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** Measures `use(server)` on a new server. `megabytes` is the largest heap seen. */
export async function inWorker(use) {
  const spare = await serve(() => {});
  spare.close();
  const { port } = new URL(spare.origin);
  const server = await startServer({ env: { SITELUME_INSPECT: `127.0.0.1:${port}` } });
  try {
    const heap = await watchHeap(port);
    const [began, cpuBefore] = [performance.now(), cpuSeconds(server)];
    const more = await use(server);
    heap.close();
    return {
      wall: (performance.now() - began) / 1000,
      cpu: cpuSeconds(server) - cpuBefore,
      megabytes: heap.most,
      ...more,
    };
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
