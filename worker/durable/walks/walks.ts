import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { FORMATS } from "../../model/exports/formats.ts";
import { viewOf } from "../../model/graph/graph.ts";
import { compare, type GroupComparison } from "../../model/walk/comparison.ts";
import type { Dataset, SavedView, WalkView } from "../../model/walk/dataset.ts";
import { matcherOf } from "../../model/walk/filter.ts";
import { type Hit, logLine } from "../../model/walk/hit.ts";
import { type Overview, overviewOf } from "../../model/walk/overview.ts";
import { type HitOrder, hitsOf } from "../../model/walk/sorted-hits.ts";
import { type GroupSummary, summarise } from "../../model/walk/summary.ts";
import { walkGraph } from "../../model/walk/walk-graph.ts";
import { type Listing, listArray, listing, offsetOf, type Paging } from "../listing.ts";
import { type Remote, RemoteObject, remote } from "../rpc.ts";
import { textStream } from "../text-stream.ts";
import { WalkStore, type WalkUpload } from "./walk-store.ts";

/** More groups than this would not fit in a Worker's memory. */
const MOST_GROUPS = 100_000;
/** A graph's nodes need a host, which a log does not have. */
const UNKNOWN_HOST = "walk.invalid";

type Bytes = ReadableStream<Uint8Array>;

export function walksOf(env: Env): Remote<Walks> {
  return remote(env.WALKS, "walks");
}

/** The one object that stores all uploaded logs. It also analyses them, so that only results are sent to the Worker. */
export class Walks extends RemoteObject {
  readonly #store = new WalkStore(this.ctx.storage);

  async add(log: Bytes, upload: WalkUpload): Promise<Dataset> {
    return this.#store.add(await textOf(log), upload);
  }

  list(paging: Paging): Listing<Dataset> {
    return this.#store.datasets(paging);
  }

  dataset(id: string): Dataset {
    return this.#store.dataset(id);
  }

  remove(id: string): void {
    this.#store.remove(id);
  }

  summary(id: string, query: WalkView & Paging): Listing<GroupSummary> {
    return listArray(this.#summarise(id, query), query);
  }

  comparison(a: string, b: string, query: WalkView & Paging): Listing<GroupComparison> {
    const summaryOf = (id: string): GroupSummary[] => this.#summarise(id, query, MOST_GROUPS / 2);
    return listArray(compare(summaryOf(a), summaryOf(b)), query);
  }

  overview(id: string, where: string[]): Overview {
    return overviewOf(this.#reader(id, where));
  }

  hits(id: string, where: string[], order: HitOrder, { limit, cursor }: Paging): Listing<Hit> {
    const offset = offsetOf(cursor);
    const { hits, total } = hitsOf(this.#reader(id, where), order, offset, limit);
    return listing(hits, offset, total);
  }

  log(id: string, where: string[]): Bytes {
    return textStream(linesOf(this.#reader(id, where)()));
  }

  graph(id: string, where: string[]): Bytes {
    const host = this.#store.dataset(id).host ?? UNKNOWN_HOST;
    const graph = walkGraph(this.#reader(id, where)(), host);
    return textStream(FORMATS.json.write(viewOf(graph)));
  }

  views(paging: Paging): Listing<SavedView> {
    return this.#store.views(paging);
  }

  saveView(view: Omit<SavedView, "id">): SavedView {
    // A filter that makes no sense is refused now, not each time the view is opened.
    matcherOf(view.where);
    return this.#store.saveView(view);
  }

  removeView(id: string): void {
    this.#store.removeView(id);
  }

  #summarise(id: string, { where, groupBy, sort }: WalkView, mostGroups = MOST_GROUPS): GroupSummary[] {
    return summarise(this.#reader(id, where)(), groupBy, sort, mostGroups);
  }

  /** Gives the function that reads a log's matching hits from the start. */
  #reader(id: string, where: string[]): () => Iterable<Hit> {
    const store = this.#store;
    const matches = matcherOf(where);
    store.dataset(id);
    return function* () {
      for (const sample of store.samples(id)) if (matches(sample)) yield sample;
    };
  }
}

async function textOf(bytes: Bytes): Promise<string> {
  return legacyHookDecode(await new Response(bytes).bytes(), "utf-8");
}

function* linesOf(samples: Iterable<Hit>): Generator<string> {
  for (const sample of samples) yield logLine(sample);
}
