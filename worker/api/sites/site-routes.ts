import { z } from "@hono/zod-openapi";
import { assertConfined } from "../../crawl/login/log-in.ts";
import { secretsIn } from "../../crawl/options/access.ts";
import type { Target } from "../../crawl/options/target.ts";
import { count, word } from "../../crawl/options/values.ts";
import { batches } from "../../durable/batches.ts";
import { catalogue, sendImport } from "../../durable/catalogue/catalogue.ts";
import {
  ids,
  type SiteChange,
  selection,
  sharedFields,
  siteBody,
  sitesQuery,
  siteTarget,
  sortedSelection,
  text,
} from "../../durable/catalogue/sites/inputs.ts";
import type { ExportedSite } from "../../durable/catalogue/sites/list-sites.ts";
import { pageQuery } from "../../durable/listing.ts";
import { encrypt } from "../../durable/secret-store.ts";
import { settingsOf } from "../../durable/settings.ts";
import {
  importedSchema,
  offerSchema,
  type Pasted,
  pastedSchema,
  siteKey,
  siteSchema,
} from "../../model/catalogue/site.ts";
import { decodeFile } from "../../model/decode.ts";
import { Refusal } from "../../model/problem.ts";
import { json, list, plain, textResponse } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { assertPublic } from "../targets.ts";
import { countSchema, siteParams } from "./params.ts";
import { readPaste, readSiteTable, readWatchList, sitesAmong } from "./read-sites.ts";
import { csvResponse, ROWS_AT_ONCE, SITES, scoresQuery, withScores } from "./tables.ts";

const SITE = json("The site", siteSchema);
const changeBody = siteBody.partial();

async function changeOf(env: Env, body: z.output<typeof changeBody>, id?: number): Promise<SiteChange> {
  const { url, urls, login, ...fields } = body;
  const target = url === undefined ? url : targetOf(env, url);
  if (login) assertConfined(login, await addressAfter(env, target, id));
  return {
    ...fields,
    url: target,
    urls: urls ? readWatchList(urls) : (urls as null | undefined),
    login: login && {
      options: secretsIn(login),
      secret: await encrypt(settingsOf(env), crypto.randomUUID(), login),
    },
  };
}

/** The same address, typed again without a scheme, keeps the one that it has. */
async function addressAfter(env: Env, target: Target | undefined, id: number | undefined): Promise<string> {
  const stored = id === undefined ? "" : (await catalogue(env).getSite(id)).url;
  return target && (!stored || target.schemeGiven || siteKey(target.url) !== siteKey(stored))
    ? target.url
    : stored;
}

function targetOf(env: Env, typed: string): Target {
  const target = siteTarget(typed);
  assertPublic(env, target);
  return target;
}

export const SITE_ROUTES = [
  route("GET /api/sites", "List and search sites", {
    query: sitesQuery,
    gives: list("Sites", siteSchema),
    handle: ({ env, query }) => catalogue(env).listSites(query),
  }),
  route("POST /api/sites", "Add a site", {
    takes: json("The site", siteBody),
    gives: SITE,
    status: 201,
    location: ({ id }) => `/api/sites/${id}`,
    handle: async ({ env, body }) =>
      catalogue(env).addSite({ ...(await changeOf(env, body)), url: targetOf(env, body.url) }),
  }),
  route("GET /api/sites/{id}", "A site, with its latest grades", {
    params: siteParams,
    gives: SITE,
    handle: ({ env, params, caller }) => catalogue(env).getSite(params.id, caller.share?.id),
  }),
  route("PATCH /api/sites/{id}", "Edit or archive a site", {
    params: siteParams,
    takes: json("The fields to change; null clears one", changeBody),
    gives: SITE,
    handle: async ({ env, params, body }) =>
      catalogue(env).editSite(params.id, await changeOf(env, body, params.id)),
  }),
  route("DELETE /api/sites/{id}", "Delete a site and its history", {
    params: siteParams,
    handle: ({ env, params }) => catalogue(env).removeSite(params.id),
  }),
  route("GET /api/sites/{id}/urls", "The URLs that a list site watches", {
    params: siteParams,
    gives: plain("One a line", "text/plain"),
    async handle({ env, params }) {
      const urls = await catalogue(env).listedUrls(params.id);
      return textResponse(`${urls.join("\n")}\n`, "text/plain");
    },
  }),
];

const SKIPPED_SHOWN = 100;

const pasteQuery = z.strictObject({
  by: word(["host", "url"]).default("host").describe("What becomes a site"),
  column: text.optional().describe("The heading or number of a table's column of URLs"),
  ...sharedFields,
});

const deleteBody = selection.extend({
  count: count(0, Number.MAX_SAFE_INTEGER).describe("How many sites you expect the selection to hold"),
});

export const BULK_ROUTES = [
  route("POST /api/sites/import", "Add and update sites from a CSV: all rows, or none", {
    takes: plain("A row of headings, then a site a row", "text/csv"),
    gives: json("What changed", importedSchema),
    async handle({ env, request }) {
      const { lines, ignored } = readSiteTable(await readUpload(request));
      return { ...(await sendImport(env, lines)), ignored };
    },
  }),
  route("GET /api/sites/export", "The sites and their grades, as a CSV that can be imported", {
    query: sortedSelection.extend(scoresQuery),
    gives: plain("A site a row", "text/csv"),
    handle: async ({ env, query, caller }) =>
      csvResponse(
        withScores(SITES, query.scores),
        exportPages(env, await catalogue(env).siteIds(query), caller.share?.id),
      ),
  }),
  route("POST /api/sites/paste", "Make sites from any list of URLs", {
    query: pasteQuery,
    takes: plain("A URL a line, or a CSV", "text/plain"),
    gives: json("What was made", pastedSchema),
    handle: async ({ env, query, request }) => paste(env, await readUpload(request), query),
  }),
  route("POST /api/sites/delete", "Delete many sites and their history", {
    takes: json("Which sites, and how many they are", deleteBody),
    gives: json("How many were deleted", countSchema),
    handle: async ({ env, body }) => ({ count: await catalogue(env).removeSites(body, body.count) }),
  }),
];

async function* exportPages(env: Env, ids: number[], share?: number): AsyncGenerator<ExportedSite[]> {
  for (const batch of batches(ids, ROWS_AT_ONCE)) yield await catalogue(env).exportedSites(batch, share);
}

async function paste(env: Env, pasted: string, query: z.output<typeof pasteQuery>): Promise<Pasted> {
  const { by, column, ...shared } = query;
  const { addresses, skipped } = readPaste(pasted, column);
  const targets = sitesAmong(addresses, by);
  let created = 0;
  // Sent in batches, so that the dashboard is served between them. If this is cut off, pasting again adds the rest.
  for (const batch of batches(targets, ROWS_AT_ONCE))
    created += await catalogue(env).pasteSites(batch, shared);
  const counts = {
    urls: addresses.length,
    created,
    known: targets.length - created,
    skipped: skipped.length,
  };
  return { ...counts, skippedLines: skipped.slice(0, SKIPPED_SHOWN) };
}

/** The text of a request's body, or of the first part of a form. */
async function readUpload(request: Request): Promise<string> {
  const type = request.headers.get("content-type") ?? "";
  if (!type.startsWith("multipart/form-data")) return decodeFile(await request.bytes(), type);
  const form = await request.formData().catch(() => {
    throw new Refusal(400, "The form cannot be read. Send the file itself, as curl's --data-binary does.");
  });
  const [part = ""] = form.values();
  return decodeFile(await new Blob([part]).bytes(), typeof part === "string" ? "" : part.type);
}

const ANSWERS = [
  ["accept", "acceptOffers", "Add offered sites to the catalogue"],
  ["dismiss", "dismissOffers", "Never offer these sites again"],
] as const;

export const OFFER_ROUTES = [
  route("GET /api/sites/offers", "Locale versions and subdomains that scans came across", {
    query: pageQuery,
    gives: list("Offers", offerSchema),
    handle: ({ env, query }) => catalogue(env).listOffers(query),
  }),
  ...ANSWERS.map(([answer, operation, summary]) =>
    route(`POST /api/sites/offers/${answer}`, summary, {
      takes: json("The offers", z.strictObject({ ids })),
      gives: json("How many were still open", countSchema),
      handle: async ({ env, body }) => ({ count: await catalogue(env)[operation](body.ids) }),
    }),
  ),
];
