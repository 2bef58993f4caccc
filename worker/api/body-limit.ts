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
