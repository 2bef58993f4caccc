import { Refusal } from "../problem.ts";
import { FORMAT_VERSION } from "../store/crawl-data.ts";
import { parseUrl } from "../url/parse-url.ts";
import type { Graph } from "./graph.ts";

/** About 250,000 pages of 50 links, and close to the longest string that JavaScript can hold. */
export const MAX_GRAPH_BYTES = 500_000_000;

const HOW_TO_SAVE = "Save one with “sitelume map URL --format json”, or Export → JSON on the map.";

/** Says where in a value the first flaw is and what belongs there, as in `.nodes[3].url must be text`. */
type Shape = (value: unknown) => string | undefined;

const is =
  (wanted: string, test: (value: unknown) => boolean): Shape =>
  (value) =>
    test(value) ? undefined : ` must be ${wanted}`;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

const text = is("text", (value) => typeof value === "string");
const count = is("a whole number", isCount);
const amount = is("a number", (value) => Number.isFinite(value) && Number(value) >= 0);
const address = is("a web address", (value) => /^https?:$/.test(parseUrl(String(value))?.protocol ?? ""));
const oneOf = (...words: string[]): Shape =>
  is(`one of ${words.join(", ")}`, (value) => words.includes(value as string));
const nullable =
  (shape: Shape): Shape =>
  (value) =>
    value === null ? undefined : shape(value);
const optional =
  (shape: Shape): Shape =>
  (value) =>
    value === undefined ? undefined : shape(value);
const both =
  (first: Shape, second: Shape): Shape =>
  (value) =>
    first(value) ?? second(value);

function indexInto(list: unknown, name: string): Shape {
  const length = Array.isArray(list) ? list.length : 0;
  return is(`the index of one of the ${length} ${name}`, (value) => isCount(value) && value < length);
}

function listOf(shape: Shape): Shape {
  return (value) => {
    if (!Array.isArray(value)) return " must be a list";
    const at = value.findIndex(shape);
    return at < 0 ? undefined : `[${at}]${shape(value[at])}`;
  };
}

function fields(shapes: Record<string, Shape>): Shape {
  const entries = Object.entries(shapes);
  return (value) => {
    if (!isRecord(value)) return " must be an object";
    for (const [name, shape] of entries) {
      const flaw = shape(value[name]);
      if (flaw) return `.${name}${flaw}`;
    }
    return undefined;
  };
}

/** Kinds of finding and of resource are plain text here, since a later release may add to them. */
function graphShape(nodes: unknown, resources: unknown): Shape {
  const node = indexInto(nodes, "nodes");
  const verdict = oneOf("ok", "broken", "unverified", "unchecked");
  const answer = { verdict, status: nullable(count), bytes: nullable(amount) };
  const finding = fields({
    kind: text,
    severity: oneOf("error", "warning", "info"),
    url: text,
    message: text,
    fix: optional(text),
    from: listOf(fields({ url: text, line: count, text })),
  });
  const header = fields({
    url: text,
    startedAt: text,
    ms: amount,
    stop: oneOf("complete", "pages", "depth", "requests", "deadline", "cancelled"),
    pending: count,
    scope: optional(nullable(fields({ mode: text, host: text, prefix: text }))),
    options: fields({}),
    resources: listOf(
      fields({ url: text, kind: text, ...answer, why: optional(text), redirectsTo: optional(text) }),
    ),
    findings: listOf(finding),
  });
  const page = fields({
    id: node,
    url: both(text, address),
    title: text,
    depth: nullable(count),
    parent: nullable(node),
    ...answer,
    ms: nullable(amount),
    aliases: listOf(text),
    resources: listOf(indexInto(resources, "resources")),
    up: optional(node),
    anchors: optional(listOf(text)),
    extracted: optional(listOf(text)),
  });
  return fields({
    graph: header,
    nodes: listOf(page),
    edges: listOf(fields({ source: node, target: node })),
  });
}

/** A saved graph, checked so that whatever reads it can trust its shapes and indexes. Throws a `Refusal`. */
export function readGraph(saved: string): Graph {
  refuseIfTooLarge(saved.length);
  const value = parse(saved.trim());
  if (!isRecord(value) || !isRecord(value.graph) || value.graph.version === undefined) {
    throw new Refusal(400, `This is JSON, but not a sitelume graph. ${HOW_TO_SAVE}`);
  }
  if (value.graph.version !== FORMAT_VERSION) {
    const version = JSON.stringify(value.graph.version).slice(0, 20);
    throw new Refusal(400, `This graph has version ${version}, and this sitelume reads ${FORMAT_VERSION}.`);
  }
  const graph = value as unknown as Graph;
  const flaw = graphShape(value.nodes, value.graph.resources)(value)?.slice(1) ?? flawInOrder(graph);
  if (flaw) throw new Refusal(400, `This graph is damaged: ${flaw}.`);
  graph.graph.scope ??= null;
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

/** Ids are indexes, and following parents ends, since each is nearer the start. */
function flawInOrder({ nodes }: Graph): string | undefined {
  for (const [at, { id, depth, parent }] of nodes.entries()) {
    if (id !== at) return `nodes[${at}].id must be ${at}`;
    if (parent !== null && (nodes[parent]?.depth ?? Infinity) >= (depth ?? 0)) {
      return `nodes[${at}].parent must be a page nearer the start`;
    }
  }
  return undefined;
}
