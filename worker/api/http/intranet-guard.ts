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
