import { MOST_MAPPED } from "../../../model/jobs/job-map.ts";
import type { CrawlData } from "../../../model/store/crawl-data.ts";
import { NONE } from "../../../model/store/crawl-index.ts";
import { destinationOf } from "../../../model/store/destination.ts";
import type { Verdict } from "../../../model/store/verdict.ts";
import { folderPathOf } from "../../../model/url/folder-path.ts";
import type { Work } from "../../../model/work.ts";
import { inSteps } from "../../in-steps.ts";
import { ROWS_PER_QUERY } from "../store/entry-row.ts";
import { SectionTree } from "./section-tree.ts";

type Row = [id: number, entry: number, url: string, depth: number | null, parent: number | null, Verdict];

/** /blog/page/2 belongs to /blog. */
const PAGER = /\/paged?$/i;

/** A 31-bit hash, which V8 stores without allocating. If two folders collide, they merely share a section. */
function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >> 1;
}

/** Keeps a job's sections up to date. It reads each page once, and keeps only a few numbers for each. */
export class JobSections {
  readonly #sql: SqlStorage;
  readonly #data: CrawlData;
  /** By page: the entry that it declares as its parent, its folder's hash, and the page that led to it. */
  readonly #ups: number[] = [];
  readonly #folders: number[] = [];
  readonly #clicks: number[] = [];
  readonly #broken = new Set<number>();
  /** The pages that can head a section, by their entry and by the folder that they are the index of. */
  readonly #byEntry = new Map<number, number>();
  readonly #byFolder = new Map<number, number>();
  #latest: Promise<SectionTree | undefined> = Promise.resolve(undefined);

  constructor(sql: SqlStorage, data: CrawlData) {
    this.#sql = sql;
    this.#data = data;
  }

  tree(): Promise<SectionTree> {
    const next = this.#latest.then((tree) => {
      const count = Math.min(this.#data.nodeCount, MOST_MAPPED);
      return tree?.count === count ? tree : inSteps(this.#grow(count));
    });
    this.#latest = next.catch(() => undefined);
    return next;
  }

  *#grow(count: number): Work<SectionTree> {
    const query =
      "SELECT id, entry, url, depth, parent, verdict FROM pages WHERE id >= ? AND id < ? ORDER BY id";
    for (let from = this.#clicks.length; from < count; from += ROWS_PER_QUERY) {
      const rows = [...this.#sql.exec(query, from, Math.min(from + ROWS_PER_QUERY, count)).raw<Row>()];
      for (const row of rows) {
        this.#note(row);
        yield;
      }
    }
    return yield* SectionTree.grow({
      count,
      claim: (id) =>
        this.#byEntry.get(this.#ups[id] ?? NONE) ?? this.#byFolder.get(this.#folders[id] ?? NONE) ?? NONE,
      clickParent: (id) => this.#clicks[id] ?? NONE,
      isBroken: (id) => this.#broken.has(id),
    });
  }

  #note([id, entry, url, depth, parent, verdict]: Row): void {
    const { directory, own, folders } = folderPathOf(url);
    const declared = this.#data.content(entry)?.up;
    const up = declared === undefined ? NONE : destinationOf(this.#data, this.#data.entry(declared)).entry.id;
    this.#ups.push(up === entry ? NONE : up);
    // The home page is the index of every page on a site without folders, which tells us nothing.
    this.#folders.push(folders.length > 0 ? hashOf(directory.replace(PAGER, "")) : NONE);
    this.#clicks.push(id === 0 || depth === null ? NONE : (parent ?? 0));
    if (verdict === "broken") this.#broken.add(id);
    if (verdict !== "ok" || depth === null) return;
    this.#byEntry.set(entry, id);
    const folder = hashOf(own);
    if (!this.#byFolder.has(folder)) this.#byFolder.set(folder, id);
  }
}
