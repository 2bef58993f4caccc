// When a page moves, the links to it mostly keep their texts. A graph keeps a sample of those, to know it again by.

import { fingerprint } from "../fingerprint.ts";
import { type CrawlIndex, NONE } from "../store/crawl-index.ts";
import type { Work } from "../work.ts";
import type { GraphNode } from "./graph.ts";

const KEPT = 12;
const HASH_LENGTH = 5;
const NO_HASH = 36 ** HASH_LENGTH;

const hashesOf = (all: Int32Array, node: number): Int32Array => all.subarray(node * KEPT, (node + 1) * KEPT);

/** By node: the least hashes of the texts of other pages' links to it. So two crawls sample the same texts. */
export function* linkHashesOf({ data, nodeOf }: CrawlIndex): Work<Int32Array> {
  const all = new Int32Array(data.nodeCount * KEPT).fill(NO_HASH);
  for (const { id, node } of data.nodes()) {
    for (const { to, kind, text } of data.links(id)) {
      const target = nodeOf[to] ?? NONE;
      if (kind !== "page" || !text || target === NONE || target === node) continue;
      const hash = fingerprint(text) % NO_HASH;
      const last = (target + 1) * KEPT - 1;
      if (hash >= (all[last] ?? 0) || hashesOf(all, target).includes(hash)) continue;
      all[last] = hash;
      hashesOf(all, target).sort();
    }
    yield;
  }
  return all;
}

export function* withLinkHashes(nodes: Iterable<GraphNode>, all: Int32Array): Generator<GraphNode> {
  for (const node of nodes) {
    const hashes = [...hashesOf(all, node.id)].filter((hash) => hash !== NO_HASH);
    if (hashes.length > 0) node.linkHashes = hashes.map((hash) => hash.toString(36)).join(" ");
    yield node;
  }
}
