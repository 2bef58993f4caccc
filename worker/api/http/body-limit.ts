import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { Refusal } from "../../model/problem.ts";

export function bodyUpTo(megabytes: number): MiddlewareHandler {
  return bodyLimit({
    maxSize: megabytes * 1_000_000,
    onError() {
      throw new Refusal(413, `The body is larger than ${megabytes} MB.`);
    },
  });
}

const LONGEST_SILENCE_MS = 1000;
/** The most that Cloudflare passes on. */
const MOST_DISCARDED_BYTES = 100_000_000;

/** Reads the rest of a refused body. If the connection were closed while the client still sends, it would never see the error. */
export const discardUnreadBody: MiddlewareHandler = async (c, next) => {
  await next();
  const { body } = c.req.raw;
  if (!body || body.locked || c.res.ok) return;
  const reader = body.getReader();
  for (let bytes = 0; bytes < MOST_DISCARDED_BYTES; ) {
    const heard = new AbortController();
    const silence = scheduler.wait(LONGEST_SILENCE_MS, { signal: heard.signal });
    const chunk = await Promise.race([reader.read(), silence]).catch(() => undefined);
    heard.abort();
    if (!chunk || chunk.done) return;
    bytes += chunk.value.length;
  }
};

/** A body to pipe from. A pipe that fails would take the body with it, and leave nothing for `discardUnreadBody`. */
export function borrow(body: ReadableStream): { stream: ReadableStream; giveBack(): Promise<void> } {
  const reader = body.getReader();
  let reading: Promise<unknown> | undefined;
  let isGivenBack = false;
  const stream = new ReadableStream({
    async pull(controller) {
      if (isGivenBack) return controller.close();
      const read = reader.read();
      reading = read.catch(() => {});
      const { done, value } = await read;
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  async function giveBack(): Promise<void> {
    isGivenBack = true;
    await reading;
    reader.releaseLock();
  }
  return { stream, giveBack };
}
