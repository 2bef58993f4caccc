// An llms.txt, as llmstxt.org describes it: the site's name and summary, then a list of links for each section.

import { type GraphNode, type GraphView, toGraph } from "../graph/graph.ts";
import { append } from "../lists.ts";
import { sectionsOfGraph } from "../sections/of-graph.ts";
import { ROLE, type Sections } from "../sections/sections.ts";
import { printable, tidy } from "../text.ts";

const LONGEST_NOTE = 200;
const SHORTEST_SUMMARY = 40;
/** The heading of the pages that lie in no section, and of those that a reader who is short of room may skip. */
const LOOSE = "Pages";
const OPTIONAL = "Optional";

export function* llms(view: GraphView): Generator<string> {
  const sections = view.sections?.() ?? sectionsOfGraph(toGraph(view));
  const items: (string | undefined)[] = [];
  let start: GraphNode | undefined;
  for (const node of view.nodes()) {
    start ??= node;
    // A staging site has a noindex on every page.
    const isWanted = node.verdict === "ok" && node.copyOf === undefined && (!node.noindex || start.noindex);
    // A site's one description for all its pages says nothing of any.
    const note = noteOn(node, node === start ? undefined : start.description);
    const name = sections.names[node.id] || node.title || node.url;
    items.push(isWanted ? `- [${plain(name)}](${linkTarget(node.url)})${note && `: ${note}`}\n` : undefined);
  }

  yield `# ${plain(start?.title || new URL(view.header.url).host)}\n`;
  const summary = start && noteOn(start);
  if (summary) yield `\n> ${summary}\n`;
  if (view.header.stop !== "complete") yield "\nThis list was made from a part of the site.\n";
  for (const [heading, places] of listsOf(sections)) {
    const lines = places.flatMap((place) => items[place] ?? []);
    if (lines.length > 0) yield `\n## ${plain(heading)}\n\n`;
    yield* lines;
  }
}

/** The places of each top section, in the order of the tree. */
function listsOf({ parents, roles, names, pageCount }: Sections): Map<string, number[]> {
  const children = new Map<number, number[]>();
  parents.forEach((parent, place) => {
    if (roles[place] !== ROLE.copy) append(children, parent, place);
  });
  const lists = new Map<string, number[]>([[LOOSE, [0]]]);
  const optional: number[] = [];
  for (const top of children.get(0) ?? []) {
    const heading = (children.has(top) && names[top]) || LOOSE;
    const waiting = [top];
    for (let place = waiting.pop(); place !== undefined; place = waiting.pop()) {
      if (place < pageCount && roles[place] === ROLE.quiet) optional.push(place);
      else append(lists, heading, place);
      for (const child of children.get(place)?.toReversed() ?? []) waiting.push(child);
    }
  }
  for (const place of optional) append(lists, OPTIONAL, place);
  return lists;
}

/** A page's description, or else the first paragraph of its text. */
function noteOn({ description, markdown = "" }: GraphNode, common?: string): string {
  if (description && description !== common) return plain(tidy(description, LONGEST_NOTE));
  const paragraphs = markdown.replace(/^(`{3,}).*?^\1/gms, "").split("\n\n", 20);
  const texts = paragraphs
    .filter((paragraph) => /^\**[\p{L}`"“]/u.test(paragraph))
    .map((paragraph) => paragraph.slice(0, 10 * LONGEST_NOTE).replace(/\]\(\S*\)|\\(.)|!?\[|[*`]/g, "$1"));
  return plain(tidy(texts.find(({ length }) => length >= SHORTEST_SUMMARY) ?? "", LONGEST_NOTE));
}

const plain = (text: string): string => printable(text).replace(/[\\[\]<`*]/g, "\\$&");
const linkTarget = (url: string): string => url.replaceAll("(", "%28").replaceAll(")", "%29");
