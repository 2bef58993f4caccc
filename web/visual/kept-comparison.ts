// The earlier graph of the comparison on show, kept so that a reload does not lose it. It is in IndexedDB
// because a graph is often larger than the other kinds of storage allow.

import type { Graph } from "../../worker/model/graph/graph.ts";

const DATABASE = "sitelume";
const TABLE = "comparison";

/** Only one comparison is kept, so this drops any other. With no graph, none is kept. */
export async function keepComparison(target: string, earlier: Graph | null): Promise<void> {
  const table = await openTable();
  table.clear();
  if (earlier) table.put(earlier, target);
}

export async function keptComparison(target: string): Promise<Graph | undefined> {
  return resultOf<Graph | undefined>((await openTable()).get(target));
}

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
