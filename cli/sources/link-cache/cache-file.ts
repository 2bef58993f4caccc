// The file of `--cache`: a line that names the format, and then one line of JSON for each link, sorted.

import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { Refusal } from "../../../worker/model/problem.ts";
import { readInput } from "../../io/input.ts";
import { OutputFile } from "../../io/output-file.ts";

const VERSION = 1;
const FORMAT = "sitelume link cache";
const MOST_BYTES = 200_000_000;
const CONFLICT_MARKER = /^([<=>|])\1{6}/;
/** Writing takes far less. An older lock was left by a run that was killed. */
const LONGEST_LOCK_MS = 10_000;
const POLL_MS = 25;

const address = z.url({ protocol: /^https?$/ });
const status = z.int().min(100).max(999);
const headSchema = z.object({ format: z.literal(FORMAT), version: z.number() });
const lineSchema = z.strictObject({
  /** Concealed. The line of an anchor has a fragment, and only the next two fields. */
  url: address,
  /** When it was last seen to work. */
  worked: z.union([z.iso.date(), z.iso.datetime()]),
  /** The days on which it has failed since, in UTC. */
  failed: z.array(z.iso.date()).optional(),
  /** It has since led to an unrelated page on another domain. The rest is what it gave before. */
  takenOver: z.literal(true).optional(),
  redirects: z
    .array(
      z.strictObject({
        status,
        to: address,
        via: z.literal("meta").optional(),
        fragment: z.string().optional(),
      }),
    )
    .optional(),
  status: status.optional(),
  type: z.string().optional(),
  bytes: z.int().optional(),
  title: z.string().optional(),
  /** Its anchors are all in its markup, so a missing one can be told. */
  showsAnchors: z.literal(true).optional(),
  /** It is a stylesheet that names other URLs. */
  hasLinks: z.literal(true).optional(),
});
const FIELDS = [...Object.keys(lineSchema.shape), "to", "via", "fragment"];

export type CacheLine = z.infer<typeof lineSchema>;

export interface CacheContent {
  lines: Map<string, CacheLine>;
  /** The numbers of the lines that could not be read. */
  damaged: number[];
  text: string;
}

/** Refuses at once a file that cannot be written, or that is something else and would be lost. */
export async function openCache(file: string): Promise<CacheContent> {
  if (file === "-" || file === "") throw new Refusal(400, "The cache must be a file.");
  const content = await readCache(file);
  try {
    mkdirSync(dirname(file), { recursive: true });
  } catch (error) {
    throw new Refusal(400, `Cannot write ${file}: ${(error as Error).message}`);
  }
  new OutputFile(file);
  return content;
}

async function readCache(file: string): Promise<CacheContent> {
  return existsSync(file) ? readInput(file, MOST_BYTES, parseCache) : parseCache("");
}

function parseCache(text: string): CacheContent {
  const rows = text.split(/\r\n?|\n/).map((row) => row.trim());
  const content: CacheContent = { lines: new Map(), damaged: [], text: rows.join("\n") };
  let hasHead = false;
  for (const [at, row] of rows.entries()) {
    if (row === "" || CONFLICT_MARKER.test(row)) continue;
    const value = parseJson(row);
    const line = lineSchema.safeParse(value).data;
    const head = line ? undefined : headSchema.safeParse(value).data;
    if (head && head.version !== VERSION)
      throw new Refusal(400, `This cache has version ${head.version}, and this sitelume reads ${VERSION}.`);
    if (line) content.lines.set(line.url, merged(line, content.lines.get(line.url)));
    else if (head) hasHead = true;
    else content.damaged.push(at + 1);
  }
  if (!hasHead && content.lines.size === 0 && content.damaged.length > 0)
    throw new Refusal(400, "This is not a sitelume link cache. Name another file, or delete this one.");
  return content;
}

function parseJson(row: string): unknown {
  try {
    return JSON.parse(row);
  } catch {
    return undefined;
  }
}

/** Two branches have each written a link's line. The later success counts, and the failures of both since then. */
function merged(one: CacheLine, other: CacheLine | undefined): CacheLine {
  if (!other) return one;
  const later = one.worked > other.worked || (one.worked === other.worked && one.takenOver) ? one : other;
  const failedSince = ({ worked, failed = [] }: CacheLine): string[] =>
    worked === later.worked ? failed : failed.filter((day) => day > later.worked);
  const failed = [...new Set([one, other].flatMap(failedSince))].sort();
  return { ...later, failed: failed.length > 0 ? failed : undefined };
}

/** Puts changed lines into the file as it is by now, since another run may have written it. No line means to drop it. */
export async function updateCache(file: string, changes: Map<string, CacheLine | undefined>): Promise<void> {
  const unlock = await lock(`${file}.lock`);
  try {
    const { lines, text } = await readCache(file);
    for (const [url, line] of changes) {
      if (line) lines.set(url, line);
      else lines.delete(url);
    }
    const rows = [...lines.keys()].sort().map((url) => JSON.stringify(lines.get(url), FIELDS));
    const next = [JSON.stringify({ format: FORMAT, version: VERSION }), ...rows, ""].join("\n");
    if (next !== text) await new OutputFile(file).write([next]);
  } finally {
    unlock();
  }
}

async function lock(path: string): Promise<() => void> {
  const unlock = (): void => rmSync(path, { force: true });
  while (true) {
    try {
      writeFileSync(path, "", { flag: "wx" });
      return unlock;
    } catch (error) {
      // A folder that is read-only takes no lock, though its file may still be written.
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") return () => {};
    }
    const lockedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - lockedAt) > LONGEST_LOCK_MS) unlock();
    await sleep(POLL_MS);
  }
}
