import type { LinksOfPage, ResourceUsers } from "../../../model/light/schema.ts";
import { type LightInput, writeLightGraph } from "../../../model/light/write.ts";
import { Refusal } from "../../../model/problem.ts";
import type { Work } from "../../../model/work.ts";
import { readValue, writeValue } from "../../named-values.ts";
import { streamOf } from "../../text-stream.ts";
import { rowsOf } from "../store/value-log.ts";

/** Raise this when the columns or the links are stored differently. One in another format is made again. */
const FORMAT = 2;
/** These keep a part of links within one row, so that no page is split between two. A target takes two numbers at most. */
const NUMBERS_PER_PART = 100_000;
const MOST_TARGETS = 70_000;
const STEPS_PER_PART = 100;

/** The JSON of the light graph, and the links that it leaves out. */
type PartName = "json" | "links";

interface Edition {
  format: number;
  number: number;
  /** The state of the crawl that it shows. */
  key: string;
  /** Among a page's targets, a resource is its id plus this. */
  pageCount: number;
  parts: Record<PartName, number>;
}

/** A job's light graph in storage, so that opening a large job only has to read it. */
export class StoredLightGraph {
  readonly key: string;
  readonly #sql: SqlStorage;
  readonly #edition: Edition;

  private constructor(sql: SqlStorage, edition: Edition) {
    this.key = edition.key;
    this.#sql = sql;
    this.#edition = edition;
  }

  static latest(sql: SqlStorage): StoredLightGraph | undefined {
    const edition = readValue<Edition>(sql, "tree");
    return edition?.format === FORMAT ? new StoredLightGraph(sql, edition) : undefined;
  }

  /** The last edition can be read until this one is whole, and stays if this one is interrupted. */
  static *write(sql: SqlStorage, key: string, source: LightInput): Work<StoredLightGraph> {
    const { pageCount } = source.view.sections();
    const number = (readValue<Edition>(sql, "tree")?.number ?? 0) + 1;
    const parts = { json: 0, links: 0 };
    function store(name: PartName, values: Uint8Array | Int32Array): void {
      const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
      for (const part of rowsOf(bytes))
        sql.exec("INSERT INTO tree VALUES (?, ?, ?, ?)", number, name, parts[name]++, part);
    }

    sql.exec("DELETE FROM tree WHERE edition = ?", number);
    const encoder = new TextEncoder();
    const links: number[] = [];
    yield* writeLightGraph(source, {
      text: (piece) => store("json", encoder.encode(piece)),
      links(pages, resources) {
        const targets = [...pages, ...resources.map((id) => id + pageCount).sort((a, b) => a - b)];
        appendRuns(links, targets.slice(0, MOST_TARGETS));
        if (links.length >= NUMBERS_PER_PART) store("links", Int32Array.from(links.splice(0)));
      },
    });
    store("links", Int32Array.from(links));

    const edition: Edition = { format: FORMAT, number, key, pageCount, parts };
    writeValue(sql, "tree", edition);
    sql.exec("DELETE FROM tree WHERE edition < ?", number);
    return new StoredLightGraph(sql, edition);
  }

  json(): ReadableStream<Uint8Array> {
    return streamOf(this.#parts("json"));
  }

  *linksOf(page: number): Work<LinksOfPage> {
    const { pageCount } = this.#edition;
    const { sources, targets } = yield* this.#scan(page);
    if (!targets) throw new Refusal(404, `The map has no page ${page}.`);
    const resources = targets.filter((id) => id >= pageCount).map((id) => id - pageCount);
    return { out: targets.filter((id) => id < pageCount), in: sources, resources };
  }

  *usersOf(resource: number): Work<ResourceUsers> {
    return { pages: (yield* this.#scan(resource + this.#edition.pageCount)).sources };
  }

  /** The pages that have this target, and its own targets if it is a page. */
  *#scan(target: number): Work<{ sources: number[]; targets?: number[] }> {
    const sources: number[] = [];
    let targets: number[] | undefined;
    let page = 0;
    for (const part of this.#parts("links")) {
      for (const runs of runsIn(new Int32Array(part.buffer))) {
        if (page === target) targets = targetsIn(runs);
        if (runsHave(runs, target)) sources.push(page);
        page++;
      }
      yield STEPS_PER_PART;
    }
    return { sources, targets };
  }

  *#parts(name: PartName): Generator<Uint8Array<ArrayBuffer>> {
    const { number, parts } = this.#edition;
    const query = "SELECT bytes FROM tree WHERE edition = ? AND name = ? AND part = ?";
    for (let part = 0; part < parts[name]; part++) {
      const [row] = this.#sql.exec<{ bytes: ArrayBuffer }>(query, number, name, part).toArray();
      if (!row) throw new Refusal(500, "The job's map changed while it was being read. Try again.");
      yield new Uint8Array(row.bytes);
    }
  }
}

// What each page links to, as 32-bit numbers: how many follow for this page, and then the first and the last of
// each run of consecutive targets. A menu's pages have such ids, so a menu of any length costs a page two numbers.

/** Adds a page to `numbers`. Its targets must be in order. */
function appendRuns(numbers: number[], targets: number[]): void {
  const head = numbers.push(0) - 1;
  targets.forEach((target, at) => {
    if (targets[at - 1] === target - 1) numbers[numbers.length - 1] = target;
    else numbers.push(target, target);
  });
  numbers[head] = numbers.length - head - 1;
}

/** The runs of each page in turn. */
function* runsIn(numbers: Int32Array): Generator<Int32Array> {
  for (let at = 0; at < numbers.length; ) {
    const end = at + 1 + (numbers[at] ?? 0);
    yield numbers.subarray(at + 1, end);
    at = end;
  }
}

function runsHave(runs: Int32Array, target: number): boolean {
  for (let at = 0; at < runs.length; at += 2) {
    if (target <= (runs[at + 1] ?? 0)) return target >= (runs[at] ?? 0);
  }
  return false;
}

function targetsIn(runs: Int32Array): number[] {
  const targets: number[] = [];
  for (let at = 0; at < runs.length; at += 2) {
    for (let target = runs[at] ?? 0; target <= (runs[at + 1] ?? 0); target++) targets.push(target);
  }
  return targets;
}
