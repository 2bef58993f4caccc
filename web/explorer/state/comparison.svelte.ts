import type { Graph } from "../../../worker/model/graph/graph.ts";
import { wasReloaded } from "../../services/storage.ts";

/** A graph is often larger than the other kinds of storage allow, so it is in IndexedDB. */
const DATABASE = "sitelume";
const TABLE = "comparison";

/**
 * The earlier graph of the latest comparison, which outlasts its screen and a reload. Its subject is what it is
 * compared with: a site's address, or the route of a job or a scan.
 */
class Comparison {
  #latest: { subject: string; earlier: Graph } | undefined = $state.raw();

  constructor() {
    if (wasReloaded()) void this.#restore();
  }

  of(subject: string): Graph | null {
    return this.#latest?.subject === subject ? this.#latest.earlier : null;
  }

  /** This ends any other comparison. With no graph, none is left. */
  set(subject: string, earlier: Graph | null): void {
    this.#latest = earlier ? { subject, earlier } : undefined;
    void openTable().then((table) => {
      table.clear();
      if (earlier) table.put(earlier, subject);
    });
  }

  /** Ends the comparison unless it has this subject. */
  keepOnly(subject: string): void {
    if (this.#latest && this.#latest.subject !== subject) this.set(subject, null);
  }

  async #restore(): Promise<void> {
    const row = await resultOf((await openTable()).openCursor());
    if (row) this.#latest ??= { subject: String(row.key), earlier: row.value };
  }
}

export const comparison = new Comparison();

async function openTable(): Promise<IDBObjectStore> {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
  return (await resultOf(opening)).transaction(TABLE, "readwrite").objectStore(TABLE);
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
