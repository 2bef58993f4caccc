// A backup is gzipped NDJSON: a header, the tables in parts, and a last line that shows it is whole.

import { z } from "@hono/zod-openapi";
import { flag } from "../../crawl/options/values.ts";
import { BACKUP_HEADER, BACKUP_TABLES } from "../../durable/catalogue/backup.ts";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
import type { CatalogueClient } from "../../durable/catalogue/operations.ts";
import { streamOf } from "../../durable/text-stream.ts";
import { type Restored, restoredSchema } from "../../model/catalogue/site.ts";
import { Refusal } from "../../model/problem.ts";
import { readLines } from "../../model/store/events.ts";
import { borrow } from "../http/guards.ts";
import { download, json, plain } from "../http/responses.ts";
import { route } from "../http/route.ts";

const GZIP = "application/gzip";
const LONGEST_LINE = 2_000_000;

const lineSchema = z.union([
  z.object({ format: z.literal(BACKUP_HEADER.format), version: z.int() }),
  z.object({
    table: z.string(),
    columns: z.array(z.string()),
    rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))),
  }),
  z.object({ end: z.literal(true) }),
]);

const damaged = (): Refusal =>
  new Refusal(400, "This is not a whole backup. Nothing was restored.", {
    advice: "GET /api/sites/backup gives one.",
  });

async function* backupLines(client: CatalogueClient): AsyncGenerator<string> {
  yield `${JSON.stringify(BACKUP_HEADER)}\n`;
  for (const table of BACKUP_TABLES) {
    for (let part = await client.backupPart(table); part; part = await client.backupPart(table, part.last))
      yield `${part.line}\n`;
  }
  yield '{"end":true}\n';
}

async function* linesIn(body: ReadableStream): AsyncGenerator<z.output<typeof lineSchema>> {
  const { stream, giveBack } = borrow(body);
  try {
    for await (const line of readLines(stream.pipeThrough(new DecompressionStream("gzip")), LONGEST_LINE))
      yield lineSchema.parse(JSON.parse(line));
  } catch {
    throw damaged();
  } finally {
    await giveBack();
  }
}

async function restoreBackup(env: Env, body: ReadableStream, replace: boolean): Promise<Restored> {
  const client = catalogue(env);
  let restore: string | undefined;
  let isWhole = false;
  for await (const line of linesIn(body)) {
    if ("format" in line && line.version > BACKUP_HEADER.version)
      throw new Refusal(400, "A newer sitelume wrote this backup. Upgrade, then restore it.");
    if ("format" in line) restore = await client.beginRestore(replace);
    if (!restore) throw damaged();
    if ("table" in line) await client.stageRestore(restore, line);
    isWhole = "end" in line;
  }
  if (!restore || !isWhole) throw damaged();
  return client.finishRestore(restore, replace);
}

export const BACKUP_ROUTES = [
  route("GET /api/sites/backup", "The whole catalogue, without the crawls", {
    gives: plain("The backup", GZIP),
    handle({ env }) {
      const name = `sitelume-${new Date().toISOString().slice(0, 10)}.ndjson.gz`;
      const lines = streamOf(backupLines(catalogue(env)));
      return download(name, GZIP, lines.pipeThrough(new CompressionStream("gzip")));
    },
  }),
  route("POST /api/sites/restore", "Put a backup in the catalogue's place: all of it, or none", {
    bodyMegabytes: Infinity,
    query: z.strictObject({ replace: flag.default(false).describe("Delete the sites that are there") }),
    takes: plain("The backup", GZIP),
    gives: json("What was restored", restoredSchema),
    handle: ({ env, query, request }) =>
      restoreBackup(env, request.body ?? new Blob([]).stream(), query.replace),
  }),
];
