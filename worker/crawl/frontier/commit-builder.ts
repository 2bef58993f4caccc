import type { Commit, Reading, Store } from "../../model/store/crawl-data.ts";
import type { Entry, EntryKind, Id, Lane } from "../../model/store/entry.ts";
import { urlKey } from "../../model/url/url-key.ts";

export const PENDING = { kind: "pending" } as const;

/** Collects the changes of one commit. Its lookups see them already, as the store will once it has applied them. */
export class CommitBuilder {
  readonly #store: Store;
  readonly #changed = new Map<Id, Entry>();
  readonly #added = new Map<string, Entry>();
  #turn: number;

  constructor(store: Store) {
    this.#store = store;
    this.#turn = store.lastTurn;
  }

  find(url: string): Entry | undefined {
    const stored = this.#store.find(url);
    return stored ? (this.#changed.get(stored.id) ?? stored) : this.#added.get(urlKey(url));
  }

  add(url: string, kind: EntryKind): Entry {
    const id = this.#store.size + this.#added.size;
    const entry: Entry = {
      id,
      url,
      kind,
      outcome: PENDING,
      lane: null,
      turn: 0,
      depth: null,
      parent: null,
      node: null,
      anchored: false,
    };
    this.#added.set(urlKey(url), entry);
    this.#changed.set(id, entry);
    return entry;
  }

  /** The copy of an entry that may be changed. Stored entries never are. */
  edit(entry: Entry): Entry {
    const copy = this.#changed.get(entry.id) ?? { ...entry };
    this.#changed.set(entry.id, copy);
    return copy;
  }

  /** Puts an entry at the back of a lane. */
  enqueue(entry: Entry, lane: Lane): Entry {
    return Object.assign(this.edit(entry), { lane, turn: ++this.#turn, outcome: PENDING });
  }

  commit(reading?: Reading): Commit {
    const entries = [...this.#changed.values()];
    return reading ? { entries, reading } : { entries };
  }
}
