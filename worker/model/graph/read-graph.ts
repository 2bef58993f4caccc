import * as z from "zod";
import { isJsonObject } from "../markup/linked-data.ts";
import { Refusal } from "../problem.ts";
import { FORMAT_VERSION } from "../store/crawl-data.ts";
import { upgradeExtracted } from "../store/stored-extract.ts";
import type { Graph } from "./graph.ts";
import { edgeSchema, headerSchema, nodeSchema } from "./schema.ts";

/** About 250,000 pages of 50 links, and close to the longest string that JavaScript can hold. */
export const MAX_GRAPH_BYTES = 500_000_000;

const HOW_TO_SAVE = "Save one with “sitelume map URL --format json”, or Export → JSON on the map.";

const texts = z.array(z.string("must be text"), "must be a list").optional();
const savedNodeSchema = nodeSchema.extend({ extracted: texts });

/** A saved graph, checked so that whatever reads it can trust its shapes and indexes. Throws a `Refusal`. */
export function readGraph(saved: string): Graph {
  refuseIfTooLarge(saved.length);
  const value = parse(saved.trim());
  if (!isJsonObject(value) || !isJsonObject(value.graph) || value.graph.version === undefined) {
    throw new Refusal(400, `This is JSON, but not a sitelume graph. ${HOW_TO_SAVE}`);
  }
  if (value.graph.version !== FORMAT_VERSION) {
    const version = JSON.stringify(value.graph.version).slice(0, 20);
    throw new Refusal(400, `This graph has version ${version}, and this sitelume reads ${FORMAT_VERSION}.`);
  }
  const graph = value as unknown as Graph;
  graph.graph.scope ??= null;
  const flaw =
    flawIn("graph", headerSchema, graph.graph) ??
    flawIn("field", texts, graph.graph.options.field) ??
    flawInList("nodes", savedNodeSchema, graph.nodes) ??
    flawInList("edges", edgeSchema, graph.edges) ??
    flawInIndexes(graph);
  if (flaw) throw new Refusal(400, `This graph is damaged: ${flaw}.`);
  upgradeExtracted(graph);
  return graph;
}

/** Call it with a file's size, to refuse the file before reading it. */
export function refuseIfTooLarge(bytes: number): void {
  if (bytes > MAX_GRAPH_BYTES)
    throw new Refusal(413, `A graph may have at most ${MAX_GRAPH_BYTES / 1e6} MB.`);
}

function parse(json: string): unknown {
  if (json === "") throw new Refusal(400, `The file is empty. ${HOW_TO_SAVE}`);
  if (/^\{\s*"type"\s*:\s*"start"/.test(json)) {
    throw new Refusal(400, `This is a crawl's events as NDJSON, not its graph. ${HOW_TO_SAVE}`);
  }
  try {
    return JSON.parse(json);
  } catch {
    const flaw = json.startsWith("{") ? "is cut short or damaged, so it is not valid JSON" : "is not JSON";
    throw new Refusal(400, `The file ${flaw}. ${HOW_TO_SAVE}`);
  }
}

/** Says where the first flaw is and what belongs there, as in `graph.findings[3].url must be text`. */
function flawIn(name: string, schema: z.ZodType, value: unknown): string | undefined {
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  return issue && `${z.core.toDotPath([name, ...issue.path])} ${issue.message}`;
}

/** An item at a time, since parsing makes a copy and there may be millions. */
function flawInList(name: string, schema: z.ZodType, list: unknown): string | undefined {
  if (!Array.isArray(list)) return `${name} must be a list`;
  const at = list.findIndex((item) => !schema.safeParse(item).success);
  return at === -1 ? undefined : flawIn("item", schema, list[at])?.replace("item", `${name}[${at}]`);
}

/** Ids are indexes, every index leads somewhere, and following parents ends, since each is nearer the start. */
function flawInIndexes({ nodes, edges, graph }: Graph): string | undefined {
  const noNode = `must be the index of one of the ${nodes.length} nodes`;
  for (const [at, { id, depth, parent, up = 0, copyOf = 0, twinOf = 0, resources }] of nodes.entries()) {
    if (id !== at) return `nodes[${at}].id must be ${at}`;
    if (parent !== null && (nodes[parent]?.depth ?? Infinity) >= (depth ?? 0))
      return `nodes[${at}].parent must be a page nearer the start`;
    if (!nodes[up]) return `nodes[${at}].up ${noNode}`;
    if (!nodes[copyOf]) return `nodes[${at}].copyOf ${noNode}`;
    if (!nodes[twinOf]) return `nodes[${at}].twinOf ${noNode}`;
    const stray = resources.findIndex((index) => !graph.resources[index]);
    if (stray !== -1) return `nodes[${at}].resources[${stray}] must be the index of a resource`;
  }
  const homeless = graph.editions?.findIndex(({ home = 0 }) => !nodes[home]) ?? -1;
  if (homeless !== -1) return `graph.editions[${homeless}].home ${noNode}`;
  for (const end of ["source", "target"] as const) {
    const stray = edges.findIndex((edge) => !nodes[edge[end]]);
    if (stray !== -1) return `edges[${stray}].${end} ${noNode}`;
  }
  return undefined;
}
