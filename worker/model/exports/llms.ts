// An llms.txt, as llmstxt.org describes it: the site's name and summary, then a list of links for each section.

import { withoutMarks } from "../content/without-marks.ts";
import { type Edition, editionNamed } from "../editions/edition.ts";
import { type GraphNode, type GraphView, toGraph } from "../graph/graph.ts";
import { append, tally } from "../lists.ts";
import { type MenuOrder, menuOrder } from "../sections/menu-order.ts";
import { pathName } from "../sections/names.ts";
import { sectionsOfGraph } from "../sections/of-graph.ts";
import { ROLE, type Sections } from "../sections/sections.ts";
import { printable, tidy } from "../text.ts";
import { saysNotFound } from "../vocabulary/not-found.ts";

const LONGEST_NOTE = 200;
const SHORTEST_SUMMARY = 40;
/** The headings of pages that lie in no section: before the menu's sections, between them, and in no menu. */
const LOOSE = { first: "Pages", later: "More pages", last: "Other pages" };
/** The heading of what a reader who is short of room may skip. */
const OPTIONAL = "Optional";

/** What is kept of a page until it is listed. */
interface Item extends Pick<GraphNode, "id" | "url" | "description"> {
  name: string;
  paragraph: string;
  isOptional: boolean;
}

/** It lists the start page's edition, unless the option `edition` names another. */
export function* llms(view: GraphView): Generator<string> {
  const edition = editionNamed(view.header.editions, view.header.options.edition ?? "start");
  const sections = view.sections?.() ?? sectionsOfGraph(toGraph(view));
  const items = new Map<number, Item>();
  const home = edition?.home ?? 0;
  let start: GraphNode | undefined;
  let front: GraphNode | undefined;
  for (const node of view.nodes()) {
    start ??= node;
    const { id, url, description } = node;
    if (id === home) front = node;
    if (edition && (node.edition ?? "") !== edition.id) continue;
    if (node.verdict !== "ok" || (node !== start && isErrorPage(node))) continue;
    // A staging site has a noindex on every page.
    if (node.copyOf !== undefined || (node.noindex && !start.noindex)) continue;
    const name = nameOf(node, start, sections);
    // On a site that gives titles, a page without one is a frame or a fragment.
    const isOptional = sections.roles[id] === ROLE.quiet || (!node.title && start.title !== "");
    if (name) items.set(id, { id, url, description, name, paragraph: firstParagraph(node), isOptional });
  }

  yield `# ${plain(front?.title.replace(/^(.+) [-–|] \1$/, "$1") || new URL(view.header.url).host)}\n`;
  if (!front) return;
  const summary = front.description || firstParagraph(front);
  if (summary) yield `\n> ${plain(tidy(summary, LONGEST_NOTE))}\n`;
  if (view.header.stop !== "complete") yield "\nThis list was made from a part of the site.\n";

  const others = view.header.editions?.filter(({ id }) => edition && id !== edition.id) ?? [];
  // A description that several pages share says nothing of any.
  const descriptions = new Map<string | undefined, number>();
  for (const { description } of items.values()) tally(descriptions, description);
  function lineOf({ id, url, name, description, paragraph }: Item): string {
    const isOwn = description && description !== name && (id === home || descriptions.get(description) === 1);
    return line(name, url, isOwn ? description : paragraph);
  }
  for (const [heading, listed] of listsOf(sections, menuOrder(sections, view.crawl), items, home)) {
    const links = [...listed.map(lineOf), ...(heading === OPTIONAL ? others.map(editionLine) : [])];
    if (links.length > 0) yield `\n## ${plain(heading)}\n\n`;
    yield* links;
  }
}

function editionLine({ name, url }: Edition): string {
  return line(`Edition: ${name}`, url, "The site in another language or version.");
}

function isErrorPage({ role, title, h1 }: GraphNode): boolean {
  return role === "service" || saysNotFound(title) || saysNotFound(h1);
}

/** Its name on the map, unless that is only its path. A page that has neither a title nor any text has none. */
function nameOf(node: GraphNode, start: GraphNode, { names, parents }: Sections): string | undefined {
  const { id, url, title, h1, markdown } = node;
  const path = pathName(url);
  const name = names[id] ?? path;
  // The map draws a list's further pages below it, so they need only a number there.
  if (/^Page \d+$/.test(name) && name !== title) return `${names[parents[id] ?? 0]}, ${name.toLowerCase()}`;
  if (name !== path) return name;
  const own = [h1, title].find((text) => text && text !== start.h1 && text !== start.title);
  if (own) return own;
  if (title) return `${title} (${path})`;
  const firstLine = withoutMarks(markdown?.slice(0, LONGEST_NOTE) ?? "").match(/[\p{L}\p{N}].*/u)?.[0];
  return firstLine && tidy(firstLine, 2 * SHORTEST_SUMMARY);
}

/** The pages of each top section, in the order of the tree. `home` is the front page of their edition. */
function listsOf(
  { names, orphans, parents }: Sections,
  { children, inMenu }: MenuOrder,
  items: Map<number, Item>,
  home: number,
): Map<string, Item[]> {
  const heads = headsOf(home, parents, items);
  const lists = new Map<string, Item[]>([[LOOSE.first, heads.flatMap((head) => items.get(head) ?? [])]]);
  const last: Item[] = [];
  const optional: Item[] = [];
  const tops = heads
    .toReversed()
    .flatMap((head) => children.get(head) ?? [])
    .filter((top) => !heads.includes(top));
  const hasMenu = tops.some((top) => inMenu.has(top));
  /** The heading of the loose pages that come next in the menu. */
  let loose: string | undefined = LOOSE.first;
  for (const top of tops) {
    const members: Item[] = [];
    const waiting = [top];
    for (let place = waiting.pop(); place !== undefined; place = waiting.pop()) {
      const item = items.get(place);
      if (item) (item.isOptional ? optional : members).push(item);
      for (const child of children.get(place)?.toReversed() ?? []) waiting.push(child);
    }

    const isSection = top !== orphans && members.some(({ id }) => id !== top);
    for (const item of members) {
      if (isSection) {
        append(lists, items.get(top)?.name || names[top] || LOOSE.later, item);
        if (hasMenu) loose = undefined;
      } else if (top === orphans || (hasMenu && !inMenu.has(top))) last.push(item);
      else {
        loose ??= lists.has(LOOSE.later) ? `${LOOSE.later}, from ${item.name}` : LOOSE.later;
        append(lists, loose, item);
      }
    }
  }
  for (const item of last) append(lists, LOOSE.last, item);
  // The site may have a section of that name too.
  const named = lists.get(OPTIONAL) ?? [];
  lists.delete(OPTIONAL);
  return lists.set(OPTIONAL, [...named, ...optional]);
}

/** The places from the start down to the head of an edition's branch, which is the last above its front to hold most of it. */
function headsOf(home: number, parents: Int32Array, items: Map<number, Item>): number[] {
  function* wayUp(from: number): Generator<number> {
    for (let place = from; place > 0; place = parents[place] ?? 0) yield place;
  }
  const sizes = new Map<number, number>();
  for (const id of home === 0 ? [] : items.keys()) for (const place of wayUp(id)) tally(sizes, place);
  return [0, ...[...wayUp(home)].filter((place) => 2 * (sizes.get(place) ?? 0) > items.size).reverse()];
}

function firstParagraph({ markdown = "" }: GraphNode): string {
  const paragraphs = markdown.replace(/^(`{3,}).*?^\1/gms, "").split("\n\n", 20);
  const texts = paragraphs
    .filter((paragraph) => /^\**[\p{L}`"“]/u.test(paragraph))
    .map((paragraph) => withoutMarks(paragraph.slice(0, 10 * LONGEST_NOTE).replace(/(?<!\\)[*`]/g, "")));
  return tidy(texts.find(({ length }) => length >= SHORTEST_SUMMARY) ?? "", LONGEST_NOTE);
}

function line(name: string, url: string, note: string): string {
  const target = url.replaceAll("(", "%28").replaceAll(")", "%29");
  return `- [${plain(name)}](${target})${note && `: ${plain(tidy(note, LONGEST_NOTE))}`}\n`;
}

const plain = (text: string): string => printable(text).replace(/[\\[\]<`*]/g, "\\$&");
