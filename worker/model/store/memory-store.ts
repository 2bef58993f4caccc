import { urlKey } from "../url/url-key.ts";
import type { Artifacts, Commit, End, IdleTest, Start, Store } from "./crawl-data.ts";
import type { Content, Entry, Id, Lane, Link } from "./entry.ts";
import { LinkPacker } from "./packed-links.ts";
import { Queues } from "./queues.ts";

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
  readonly #links = new Map<Id, Link[] | Uint32Array>();
  readonly #packer = new LinkPacker();
  readonly #queues = new Queues();
  #roomForLinks: number;

  /** The first `looseLinks` links are kept as objects, which are quicker to read, and take ten times the memory. */
  constructor(artifacts: ArtifactHolder = new Map(), looseLinks = 0) {
    this.#roomForLinks = looseLinks;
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
    const links = this.#links.get(id) ?? [];
    return links instanceof Uint32Array ? this.#packer.unpack(links) : links;
  }

  artifact(id: Id, name: string): string | undefined {
    return this.#artifacts.get(id)?.[name];
  }

  find(url: string): Entry | undefined {
    const id = this.#ids.get(urlKey(url));
    return id === undefined ? undefined : this.#entries[id];
  }

  idleTarget(url: string, fragment: string, isIdle: IdleTest): Id | undefined {
    const entry = this.find(url);
    return entry && isIdle(entry, fragment) ? entry.id : undefined;
  }

  pending(lane: Lane, afterTurn: number, limit: number): Entry[] {
    return this.#queues.lanes[lane].after(afterTurn, limit).map((id) => this.entry(id));
  }

  pendingCount(lane: Lane): number {
    return this.#queues.lanes[lane].size;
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
    this.#roomForLinks -= reading.links.length;
    this.#links.set(reading.id, this.#roomForLinks > 0 ? reading.links : this.#packer.pack(reading.links));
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
    this.#queues.update(entry, before);
    this.lastTurn = Math.max(this.lastTurn, entry.turn);
  }
}
