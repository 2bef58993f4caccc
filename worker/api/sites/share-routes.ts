import { z } from "@hono/zod-openapi";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
import { withShareKey } from "../../durable/catalogue/shares/share-key.ts";
import type { StoredShare } from "../../durable/catalogue/shares/shares.ts";
import { id, text } from "../../durable/catalogue/sites/inputs.ts";
import { pageQuery } from "../../durable/listing.ts";
import { settingsOf } from "../../durable/settings.ts";
import { type Share, shareSchema } from "../../model/catalogue/share.ts";
import { homeOf } from "../../model/catalogue/share-names.ts";
import { Refusal } from "../../model/problem.ts";
import { json, list } from "../http/responses.ts";
import { type ApiRoute, type Call, route } from "../http/route.ts";
import { pathId } from "./params.ts";

/** Cuts a list down to the share's sites, whatever else its query selects. */
const ofItsSites = async (call: Call, share: number): Promise<Call> => ({
  ...call,
  query: { ...(call.query as object), share },
});

async function ofOneOfItsSites(call: Call, share: number): Promise<Call> {
  await catalogue(call.env).assertShared(share, (call.params as { id: number }).id);
  return call;
}

const SCAN_PARTS = [
  ...["", "/grades", "/faults", "/health", "/pages", "/pages/{page}", "/checks/{check}/ticket"],
  ...["/graph", "/tree", "/tree/links", "/tree/users", "/thumbnail"],
];
const SITE_PARTS = [
  ...["", "/urls", "/findings", "/findings/{finding}/ticket", "/set-aside", "/scans"],
  ...SCAN_PARTS.map((part) => `/scans/{scan}${part}`),
];
const LISTS = ["", "/export", "/portfolio", "/slices", "/fixes", "/findings", "/set-aside"];

/** All that a share opens, each with how it is kept to the share's sites. */
const OPENED = new Map<string, ApiRoute["forShare"]>([
  ...LISTS.map((part) => [`/api/sites${part}`, ofItsSites] as const),
  ...SITE_PARTS.map((part) => [`/api/sites/{id}${part}`, ofOneOfItsSites] as const),
]);

export function openedToShares(route: ApiRoute): ApiRoute {
  return { ...route, forShare: route.method === "get" ? OPENED.get(route.path) : undefined };
}

const target = z.strictObject({ owner: text.optional(), site: id.optional() });

export const SHARE_ROUTES = [
  route("GET /api/sites/shares", "The read-only links, newest first", {
    query: target.extend(pageQuery.shape),
    gives: list("Shares", shareSchema),
    async handle(call) {
      const { items, ...rest } = await catalogue(call.env).listShares(call.query);
      return { items: await Promise.all(items.map((share) => withLink(call, share))), ...rest };
    },
  }),
  route("POST /api/sites/shares", "Make a read-only link for one owner or one site", {
    takes: json("Either `owner` or `site`", target),
    gives: json("A new share, or the one that there is already", shareSchema),
    status: 201,
    async handle(call) {
      if (Object.keys(call.body).length !== 1) throw new Refusal(400, "Give either an owner or a site.");
      return withLink(call, await catalogue(call.env).addShare(call.body));
    },
  }),
  route("DELETE /api/sites/shares/{share}", "Revoke a read-only link", {
    params: z.object({ share: pathId }),
    handle: ({ env, params }) => catalogue(env).revokeShare(params.share),
  }),
];

async function withLink({ env, request }: Call, { seed, ...share }: StoredShare): Promise<Share> {
  const settings = settingsOf(env);
  const { href } = new URL(homeOf(share), settings.SITELUME_PUBLIC_URL ?? request.url);
  return { ...share, link: await withShareKey(href, { id: share.id, seed }, settings) };
}
