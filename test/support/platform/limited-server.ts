import { setTimeout as sleep } from "node:timers/promises";
import { freeAddress, inspectHeap } from "./heap.ts";
import { startWrappedServer } from "./wrapped-server.ts";

const MOST_MEGABYTES = 128;

/** A server under Cloudflare's limits: see limited-worker.ts. It is killed if it needs more than an isolate's memory. */
export async function startLimitedServer({ subrequests = 10_000 } = {}) {
  const address = await freeAddress();
  const server = await startWrappedServer("test/support/platform/limited-worker.ts", {
    SITELUME_CONNECTIONS: "6",
    SITELUME_SUBREQUESTS: String(subrequests),
    SITELUME_INSPECT: address,
  });

  const heap = await inspectHeap(address);
  let isStopped = false;
  void (async () => {
    for (; !isStopped; await sleep(100))
      if ((await heap.used()) > MOST_MEGABYTES && (await heap.live()) > MOST_MEGABYTES) return server.kill();
  })();
  return {
    ...server,
    stop() {
      isStopped = true;
      heap.close();
      return server.stop();
    },
  };
}
