import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { existsSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import * as z from "zod";
import { AlikePages, type Given } from "../../../worker/model/changes/stand-ins.ts";
import { markdownFile, pagesWithText } from "../../../worker/model/exports/markdown.ts";
import type { GraphNode, GraphView } from "../../../worker/model/graph/graph.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { counted } from "../../../worker/model/text.ts";
import { readInput } from "../../io/input.ts";
import { OutputFile, writeFailure } from "../../io/output-file.ts";
import { warn, warnOfInterruption, wasInterrupted } from "../../io/terminal.ts";
import { type Site, whyUnsure } from "./gone-pages.ts";
import { PAGE_PATH, pagePaths } from "./page-paths.ts";

/** Whether `-o` means a folder: one that is there, or a new name that ends in a slash or has no extension. */
export function namesFolder(output: string): boolean {
  if (output === "-") return false;
  if (/[\\/]$/.test(output)) return true;
  return fs.existsSync(output) ? fs.statSync(output).isDirectory() : extname(output) === "";
}

/** A folder with a file for each page. Only a file that an export wrote, and nobody has edited, is replaced or removed. */
export class MarkdownFolder {
  readonly #root: string;
  readonly #record: ExportRecord;

  /** A folder that cannot be written is refused at once, so that no crawl is lost. */
  static async open(root: string): Promise<MarkdownFolder> {
    assertWritable(root);
    return new MarkdownFolder(root, await readRecord(root));
  }

  private constructor(root: string, record: ExportRecord) {
    this.#root = root;
    this.#record = record;
  }

  async mirror(view: GraphView, site: Site): Promise<void> {
    const pages = pagesWithText(view);
    const pathOf = pagePaths(view.header.url);
    const covered = coveredPages(view, this.#record);
    const paths = new Set<string>();
    for (const [path, { url }] of this.#record) {
      if (!covered.has(url) || !fs.existsSync(join(this.#root, path))) covered.delete(url);
      else
        warn(
          `${join(this.#root, path)} stays, since its page now gives what other addresses do, such as a maintenance page. Delete it to get that text.`,
        );
    }
    try {
      fs.mkdirSync(this.#root, { recursive: true });
      try {
        for (const page of pages) {
          const path = pathOf(page.url).join("/");
          paths.add(path);
          if (!covered.has(page.url)) this.#write(path, page, site);
        }
        if (covered.size === 0) await this.#removeGone(view, site, paths);
      } finally {
        await writeRecord(this.#root, this.#record);
      }
    } catch (error) {
      throw writeFailure(this.#root, error);
    }
    if (wasInterrupted()) warnOfInterruption(`only the pages so far were written to ${this.#root}.`);
  }

  #write(path: string, page: GraphNode, { hasCredentials }: Site): void {
    const file = join(this.#root, path);
    const link = this.#linkAbove(path);
    if (link) throw new Refusal(500, `Cannot write ${link}: it is a symbolic link.`);
    const content = Buffer.from(markdownFile(page));
    const [hash, found, earlier] = [hashOf(content), hashAt(file), this.#record.get(path)];
    if (found !== undefined && found !== hash && found !== earlier?.hash) {
      const why = earlier ? "it has been edited" : "no export is known to have written it";
      warn(`${file} is not replaced, since ${why}. Delete it to get the page's text.`);
      return;
    }
    fs.mkdirSync(dirname(file), { recursive: true });
    if (found !== hash) fs.writeFileSync(file, content);
    this.#record.set(path, {
      url: page.url,
      hash,
      text: page.textHash,
      private: hasCredentials || undefined,
    });
  }

  /** `current` holds the paths of this export's pages. */
  async #removeGone(view: GraphView, site: Site, current: Set<string>): Promise<void> {
    for (const path of this.#record.keys())
      if (this.#linkAbove(path) || !fs.existsSync(join(this.#root, path))) this.#record.delete(path);
    const others = [...this.#record].filter(
      ([path, file]) => !current.has(path) && site.covers(file.url) && (site.hasCredentials || !file.private),
    );
    if (others.length === 0) return;
    const unsure = whyUnsure(view);
    if (unsure) return warn(`${unsure}, so ${counted(others.length, "file")} of earlier exports stayed.`);

    // These pages are there, but their text is now in another file.
    const elsewhere = new Set<string>();
    for (const path of current) elsewhere.add(this.#record.get(path)?.url ?? "");
    for (const node of view.nodes()) if (node.copyOf !== undefined) elsewhere.add(node.url);
    const gone = await site.goneAmong(others.map(([, { url }]) => url).filter((url) => !elsewhere.has(url)));
    for (const [path, { url, hash }] of others) {
      const file = join(this.#root, path);
      if (!gone.has(url) && !elsewhere.has(url))
        warn(`${file} stays: the crawl has no text for its page, which is not known to be gone.`);
      else if (hashAt(file) !== hash) warn(`${file} stays, since it has been edited, but its page is gone.`);
      else this.#remove(path);
    }
  }

  /** Takes the folders that this empties with it. */
  #remove(path: string): void {
    fs.rmSync(join(this.#root, path));
    this.#record.delete(path);
    for (const folder of this.#foldersAbove(path).reverse())
      if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
    warn(`Removed ${join(this.#root, path)}: its page is gone, or its text is in another file.`);
  }

  /** A symbolic link in the folder is never followed, since the site would choose what is written behind it. */
  #linkAbove(path: string): string | undefined {
    return this.#foldersAbove(path).find((one) =>
      fs.lstatSync(one, { throwIfNoEntry: false })?.isSymbolicLink(),
    );
  }

  /** From the top, and without the root. */
  #foldersAbove(path: string): string[] {
    const names = path.split("/").slice(0, -1);
    return names.map((_, at) => join(this.#root, ...names.slice(0, at + 1)));
  }
}

/** Undefined if nothing is there. A link or a folder has a hash that no file has. */
function hashAt(path: string): string | undefined {
  const found = fs.lstatSync(path, { throwIfNoEntry: false });
  return found && (found.isFile() ? hashOf(fs.readFileSync(path)) : "no file");
}

function assertWritable(folder: string): void {
  let nearest = resolve(folder);
  while (!fs.existsSync(nearest)) nearest = dirname(nearest);
  try {
    if (!fs.statSync(nearest).isDirectory()) throw new Error(`${nearest} is not a folder`);
    fs.accessSync(nearest, fs.constants.W_OK);
  } catch (error) {
    throw new Refusal(400, `Cannot write ${folder}: ${(error as Error).message}`);
  }
}

/**
 * The pages that seem to give a stand-in, whose text must not replace their own: those that differed when they
 * were exported and are now alike, and a start that has lost the whole site and answers for every address.
 */
function coveredPages(view: GraphView, record: ExportRecord): Set<string> {
  const earlier = new Map(Array.from(record.values(), ({ url, text }) => [url, text]));
  const changed: Given[] = [];
  let pages = 0;
  for (const { url, title, words, textHash } of view.nodes()) {
    pages++;
    const hasChanged = earlier.has(url) && textHash !== undefined && textHash !== earlier.get(url);
    if (hasChanged) changed.push({ url, page: { title, words, textHash } });
  }
  const isAlone =
    pages === 1 && earlier.size > 1 && [...view.findings()].some(({ kind }) => kind === "soft-404");
  const haveMerged = (group: Given[]): boolean => new Set(group.map(({ url }) => earlier.get(url))).size > 1;
  const covered = isAlone ? changed : [...new AlikePages(changed).groups()].filter(haveMerged).flat();
  return new Set(covered.map(({ url }) => url));
}

/** No page's file can have this name, since none begins with a dot. */
const NAME = ".sitelume-export.json";
const VERSION = 1;
const MOST_BYTES = 500_000_000;

const fileSchema = z.object({
  url: z.url({ protocol: /^https?$/ }),
  hash: z.string(),
  /** The `textHash` of the page. */
  text: z.string().optional(),
  /** The crawl had credentials. To one that has none, the page may answer 404. */
  private: z.literal(true).optional(),
});
const schema = z.object({
  version: z.literal(VERSION),
  files: z.record(z.string().regex(PAGE_PATH), fileSchema),
});

type ExportedFile = z.output<typeof fileSchema>;

/** What exports have written to a folder, by each file's path in it. */
type ExportRecord = Map<string, ExportedFile>;

/** Git may change a file's line ends when it checks it out, which is no edit. Latin-1 keeps every other byte. */
function hashOf(content: Buffer): string {
  const text = content.toString("latin1").replaceAll("\r\n", "\n");
  return createHash("sha256").update(text, "latin1").digest("base64url");
}

async function readRecord(folder: string): Promise<ExportRecord> {
  const file = join(folder, NAME);
  return existsSync(file) ? readInput(file, MOST_BYTES, parseRecord) : new Map();
}

function parseRecord(text: string): ExportRecord {
  try {
    return new Map(Object.entries(schema.parse(JSON.parse(text)).files));
  } catch {
    throw new Refusal(
      400,
      "This record of exported files is damaged, or from a newer sitelume. " +
        "If you delete it, every file that differs from its page counts as yours, and is kept.",
    );
  }
}

/** Sorted and one file a line, so that its diffs are small. */
function writeRecord(folder: string, record: ExportRecord): Promise<void> {
  const lines = Array.from(
    record,
    ([path, file]) => `\n    ${JSON.stringify(path)}: ${JSON.stringify(file)}`,
  );
  const text = `{\n  "version": ${VERSION},\n  "files": {${lines.sort().join(",")}\n  }\n}\n`;
  return new OutputFile(join(folder, NAME)).write([text]);
}
