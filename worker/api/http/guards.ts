// What a request passes before its route sees it, besides the token.

import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import { createMiddleware } from "hono/factory";
import ipaddr from "ipaddr.js";
import { settingsOf } from "../../durable/settings.ts";
import { Refusal } from "../../model/problem.ts";
import type { HonoEnv } from "./route.ts";

// A server that may crawl private addresses must not be usable by a web page that its owner happens
// to open, or that page could read the owner's intranet through it.

/** Refuses host names that are not this server's own, which is how DNS rebinding arrives. */
export const ownHostOnly = createMiddleware<HonoEnv>(async (c, next) => {
  const { SITELUME_ALLOW_PRIVATE, SITELUME_HOSTS } = settingsOf(c.env);
  const { hostname } = new URL(c.req.url);
  const isOwn = /(^|\.)localhost$/.test(hostname) || ipaddr.isValid(hostname.replace(/^\[|\]$/g, ""));
  const named = SITELUME_HOSTS.toLowerCase().split(/[\s,]+/);
  if (SITELUME_ALLOW_PRIVATE && !isOwn && !named.includes(hostname)) {
    throw new Refusal(
      403,
      `This server may crawl private addresses, so it answers to ${hostname} only if SITELUME_HOSTS names it.`,
    );
  }
  await next();
});

export const noCrossSiteCrawls = createMiddleware<HonoEnv>(async (c, next) => {
  if (settingsOf(c.env).SITELUME_ALLOW_PRIVATE && c.req.header("sec-fetch-site") === "cross-site") {
    throw new Refusal(
      403,
      "This server may crawl private addresses, so another site cannot start a crawl. Paste the address into the address bar.",
    );
  }
  await next();
});

const anyOrigin = cors({ allowMethods: ["GET"], exposeHeaders: ["retry-after", "x-cache"] });

export const publicCors = createMiddleware<HonoEnv>((c, next) =>
  settingsOf(c.env).SITELUME_ALLOW_PRIVATE ? next() : anyOrigin(c, next),
);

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
