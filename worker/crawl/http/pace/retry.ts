import type { Answer, Client, Reply } from "../client.ts";
import { type Clock, type Halt, sleep } from "../clock.ts";

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 8000;

/** A 429 asks for patience and says nothing about the link, so it gets more tries than a failure. */
const EXTRA_TRIES_WHEN_BUSY = 3;

interface RetryPolicy {
  retries: number;
  longestWaitMs: number;
  /** No retry starts once a request's tries and waits have taken this long. */
  patienceMs: number;
}

export function retried(client: Client, policy: RetryPolicy, clock: Clock, halt: Halt): Client {
  return async (request) => {
    let reply = await client(request);
    const began = clock.now();
    for (let retry = 0; retry < triesFor(reply, policy.retries) && request.body === undefined; retry++) {
      const asked = reply.kind === "response" ? retryAfterMs(reply, clock.now()) : undefined;
      const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** retry, LONGEST_BACKOFF_MS) * (1 + clock.random() / 2);
      const waitMs = Math.max(asked ?? 0, backoff);
      if (reply.kind === "response" && (asked ?? 0) > policy.longestWaitMs)
        return { ...reply, postponed: true };
      if (clock.now() - began + waitMs > policy.patienceMs) break;
      await sleep(clock, halt, waitMs);
      reply = await client({ ...request, urgent: true });
    }
    return reply;
  };
}

function triesFor(reply: Reply, retries: number): number {
  if (reply.kind === "failure")
    return reply.cause === "connection" || reply.reason === "proxy-down" ? retries : 0;
  if (reply.kind !== "response" || reply.walled) return 0;
  if (reply.status === 429) return retries && retries + EXTRA_TRIES_WHEN_BUSY;
  return reply.status === 408 || (reply.status >= 500 && reply.status < 600) ? retries : 0;
}

/** Whole seconds or an HTTP date. The oldest date format names no zone, and means GMT. */
export function retryAfterMs(answer: Pick<Answer, "header">, now: number): number | undefined {
  const value = answer.header("retry-after")?.trim();
  if (!value) return undefined;
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  const date = /[a-z]/i.test(value) ? Date.parse(/GMT$/.test(value) ? value : `${value} GMT`) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}
