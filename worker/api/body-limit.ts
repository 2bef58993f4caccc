import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { Refusal } from "../model/problem.ts";

export function bodyUpTo(megabytes: number): MiddlewareHandler {
  return bodyLimit({
    maxSize: megabytes * 1_000_000,
    onError() {
      throw new Refusal(413, `The body is larger than ${megabytes} MB.`);
    },
  });
}

/** For every JSON body. */
export const smallBody = bodyUpTo(1);

const PATIENCE_MS = 1000;

/** Hanging up on a client that is still sending would lose it the answer, which says what was wrong. */
export const discardUnreadBody: MiddlewareHandler = async (c, next) => {
  await next();
  const { body } = c.req.raw;
  if (!body || body.locked || c.res.ok) return;
  await Promise.race([body.pipeTo(new WritableStream()).catch(() => {}), scheduler.wait(PATIENCE_MS)]);
};
