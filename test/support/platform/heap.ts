import { once } from "node:events";
import { WebSocket } from "undici";
import { startSite } from "../site.ts";

/** An address for SITELUME_INSPECT. */
export async function freeAddress() {
  const spare = await startSite();
  spare.close();
  return spare.host;
}

/** The Worker's memory in MB, buffers included, through workerd's debugger. */
export async function inspectHeap(address) {
  const socket = new WebSocket(`ws://${address}/app`);
  await once(socket, "open");
  const waiting = new Map();
  socket.onmessage = ({ data }) => {
    const { id, result } = JSON.parse(data);
    waiting.get(id)?.(result);
  };
  const ask = (method, params?) =>
    new Promise((resolve) => {
      const id = waiting.size + 1;
      waiting.set(id, resolve);
      socket.send(JSON.stringify({ id, method, params }));
    });

  /** Garbage that is not yet collected counts. */
  async function used() {
    const { usedSize, backingStorageSize } = await ask("Runtime.getHeapUsage");
    return (usedSize + backingStorageSize) / 1e6;
  }

  // `collectGarbage` waits its turn, and crawls run on between its answer and the next question. Asking for a
  // profile collects at once, so that the reading can follow in the same breath.
  await ask("HeapProfiler.startSampling", { samplingInterval: 1e9 });
  const live = async () => (await Promise.all([ask("HeapProfiler.getSamplingProfile"), used()]))[1];
  return { used, live, close: () => socket.close() };
}
