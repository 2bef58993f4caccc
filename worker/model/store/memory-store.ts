import { urlKey } from "../url/url-key.ts";
import type { Artifacts, Commit, End, Start, Store } from "./crawl-data.ts";
import type { Content, Entry, Id, Lane, Link } from "./entry.ts";
import { LinkPacker } from "./packed-links.ts";

/**
 * Entries in the order of their turns. Nothing is ever taken out: an entry that was answered, or was
 * queued again with another turn, is passed over when the queue is read.
 */
interface Queue {
  ids: Id[];
  turns: number[];
  waiting: number;
}

const emptyQueue = (): Queue => ({ ids: [], turns: [], waiting: 0 });

/** Where a store keeps its artifacts. A `Map` will do. */
export interface ArtifactHolder {
  get(id: Id): Artifacts | undefined;
  set(id: Id, artifacts: Artifacts): void;
}

/** A store over arrays, for the command line, instant crawls and the browser. */
export class MemoryStore implements Store {
  start: Start | undefined;
  end: End | undefined;
  lastTurn = 0;

  readonly #entries: Entry[] = [];
  readonly #nodes: Id[] = [];
  readonly #ids = new Map<string, Id>();
  readonly #contents = new Map<Id, Content>();
  readonly #artifacts: ArtifactHolder;
  readonly #links = new Map<Id, Uint32Array>();
  readonly #packer = new LinkPacker();
  readonly #queues: Record<Lane, Queue> = {
    pages: emptyQueue(),
    sitemaps: emptyQueue(),
    listed: emptyQueue(),
    resources: emptyQueue(),
  };

  constructor(artifacts: ArtifactHolder = new Map()) {
    this.#artifacts = artifacts;
  }

  get size(): number {
    return this.#entries.length;
  }

  get nodeCount(): number {
    return this.#nodes.length;
  }

  entries(): Iterable<Entry> {
    return this.#entries;
  }

  nodes(): Iterable<Entry> {
    return this.#nodes.map((id) => this.entry(id));
  }

  entry(id: Id): Entry {
    const entry = this.#entries[id];
    if (!entry) throw new RangeError(`There is no entry ${id}`);
    return entry;
  }

  content(id: Id): Content | undefined {
    return this.#contents.get(id);
  }

  links(id: Id): Link[] {
    const packed = this.#links.get(id);
    return packed ? this.#packer.unpack(packed) : [];
  }

  artifact(id: Id, name: string): string | undefined {
    return this.#artifacts.get(id)?.[name];
  }

  find(url: string): Entry | undefined {
    const id = this.#ids.get(urlKey(url));
    return id === undefined ? undefined : this.#entries[id];
  }

  findAll(urls: string[]): (Entry | undefined)[] {
    return urls.map((url) => this.find(url));
  }

  pending(lane: Lane, afterTurn: number, limit: number): Entry[] {
    const { ids, turns } = this.#queues[lane];
    const found: Entry[] = [];
    for (let at = firstAbove(turns, afterTurn); at < ids.length && found.length < limit; at++) {
      const entry = this.entry(ids[at] ?? 0);
      if (entry.turn === turns[at] && entry.outcome.kind === "pending") found.push(entry);
    }
    return found;
  }

  pendingCount(lane: Lane): number {
    return this.#queues[lane].waiting;
  }

  begin(start: Start, first: Commit): void {
    this.start = start;
    this.apply(first);
  }

  apply({ entries, reading, artifacts }: Commit): void {
    this.end = undefined;
    for (const entry of entries) this.#put(entry);
    if (!reading) return;
    this.#contents.set(reading.id, reading.content);
    this.#links.set(reading.id, this.#packer.pack(reading.links));
    if (artifacts) this.#artifacts.set(reading.id, artifacts);
  }

  finish(end: End): void {
    this.end = end;
  }

  #put(entry: Entry): void {
    const before = this.#entries[entry.id];
    this.#entries[entry.id] = entry;
    if (!before) this.#ids.set(urlKey(entry.url), entry.id);
    if (entry.node !== null) this.#nodes[entry.node] = entry.id;
    if (before?.lane && before.outcome.kind === "pending") this.#queues[before.lane].waiting--;
    if (!entry.lane) return;

    const queue = this.#queues[entry.lane];
    if (entry.outcome.kind === "pending") queue.waiting++;
    if (entry.turn === before?.turn) return;
    const at = firstAbove(queue.turns, entry.turn);
    queue.ids.splice(at, 0, entry.id);
    queue.turns.splice(at, 0, entry.turn);
    this.lastTurn = Math.max(this.lastTurn, entry.turn);
  }
}

function firstAbove(sorted: number[], value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) > value) high = middle;
    else low = middle + 1;
  }
  return low;
}
