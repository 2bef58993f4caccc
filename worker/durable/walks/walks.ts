import { DurableObject } from "cloudflare:workers";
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
import { type Attempt, attempt } from "../attempt.ts";
import { type Listing, listArray, listing, offsetOf, type Paging } from "../listing.ts";
import { textStream } from "../text-stream.ts";
import { WalkStore, type WalkUpload } from "./walk-store.ts";

/** More would not fit in a Worker's memory. */
const MOST_GROUPS = 100_000;
/** A graph's nodes need a host, which a log does not have. */
const UNKNOWN_HOST = "walk.invalid";

type Answer<Value> = Promise<Attempt<Value>>;
type Bytes = ReadableStream<Uint8Array>;

export function walksOf(env: Env): DurableObjectStub<Walks> {
  return env.WALKS.getByName("walks");
}

/** The one home of all uploaded logs. Questions are answered here, so that hits never cross to the Worker. */
export class Walks extends DurableObject<Env> {
  readonly #store = new WalkStore(this.ctx.storage);

  add(log: Bytes, upload: WalkUpload): Answer<Dataset> {
    return attempt(async () => this.#store.add(await textOf(log), upload));
  }

  list(paging: Paging): Answer<Listing<Dataset>> {
    return attempt(() => this.#store.datasets(paging));
  }

  dataset(id: string): Answer<Dataset> {
    return attempt(() => this.#store.dataset(id));
  }

  remove(id: string): Answer<void> {
    return attempt(() => this.#store.remove(id));
  }

  summary(id: string, query: WalkView & Paging): Answer<Listing<GroupSummary>> {
    return attempt(() => listArray(this.#summarise(id, query), query));
  }

  comparison(a: string, b: string, query: WalkView & Paging): Answer<Listing<GroupComparison>> {
    const summaryOf = (id: string): GroupSummary[] => this.#summarise(id, query, MOST_GROUPS / 2);
    return attempt(() => listArray(compare(summaryOf(a), summaryOf(b)), query));
  }

  overview(id: string, where: string[]): Answer<Overview> {
    return attempt(() => overviewOf(this.#sifter(id, where)));
  }

  hits(id: string, where: string[], order: HitOrder, { limit, cursor }: Paging): Answer<Listing<Hit>> {
    return attempt(() => {
      const offset = offsetOf(cursor);
      const { hits, total } = hitsOf(this.#sifter(id, where), order, offset, limit);
      return listing(hits, offset, total);
    });
  }

  log(id: string, where: string[]): Answer<Bytes> {
    return attempt(() => textStream(linesOf(this.#sifter(id, where)())));
  }

  graph(id: string, where: string[]): Answer<Bytes> {
    return attempt(() => {
      const host = this.#store.dataset(id).host ?? UNKNOWN_HOST;
      const graph = walkGraph(this.#sifter(id, where)(), host);
      return textStream(FORMATS.json.write(viewOf(graph)));
    });
  }

  views(paging: Paging): Answer<Listing<SavedView>> {
    return attempt(() => this.#store.views(paging));
  }

  saveView(view: Omit<SavedView, "id">): Answer<SavedView> {
    return attempt(() => {
      // A filter that makes no sense is refused now, not each time the view is opened.
      matcherOf(view.where);
      return this.#store.saveView(view);
    });
  }

  removeView(id: string): Answer<void> {
    return attempt(() => this.#store.removeView(id));
  }

  #summarise(id: string, { where, groupBy, sort }: WalkView, mostGroups = MOST_GROUPS): GroupSummary[] {
    return summarise(this.#sifter(id, where)(), groupBy, sort, mostGroups);
  }

  /** Gives the function that reads a log's matching hits from the start. */
  #sifter(id: string, where: string[]): () => Iterable<Hit> {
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
