// Which item of a menu lies under which. Themes say so in many ways: a list in an entry, a list in the next entry,
// a caption before a list or before plain links, or a box that holds a head and then a box of further items.

import { isBox, isList, leadsAway, type MenuBox, type MenuItem, type MenuPart } from "./menu-parts.ts";

export interface MenuEntry {
  item: MenuItem;
  below: MenuEntry[];
  /** It stands in a list, and so is no title of the whole menu. */
  isListed: boolean;
}

export function outlineOf(menu: MenuPart): MenuEntry[] {
  return withoutTitles(entriesOf(menu, false));
}

/** A head that has no like, such as "Contents" or the site's name, stands above the whole menu and groups nothing. */
function withoutTitles(entries: MenuEntry[]): MenuEntry[] {
  const [title, ...others] = entries.filter(({ below, isListed }) => isListed || below.length > 0);
  if (!title || title.isListed || others.length > 0) return entries;
  return withoutTitles(entries.flatMap((entry) => (entry === title ? entry.below : entry)));
}

function entriesOf(part: MenuPart, isListed: boolean): MenuEntry[] {
  if (!isBox(part)) return [{ item: part, below: [], isListed }];
  return part.tag === "li" ? entriesOfEntry(part) : entriesInRow(part, isListed || isList(part));
}

/** The first link of an `li`, or else its first words, heads all the boxes that follow in it. */
function entriesOfEntry(entry: MenuBox): MenuEntry[] {
  const firstBox = entry.parts.findIndex(isBox);
  const items = entry.parts.slice(0, Math.max(0, firstBox)) as MenuItem[];
  const item = items.find(leadsAway) ?? items.find(({ name }) => name.trim());
  if (!item) return entriesInRow(entry, true);
  const rest = entry.parts.slice(firstBox).flatMap((part) => entriesOf(part, true));
  // A submenu may repeat its head as its title.
  const below = rest.flatMap((each) => (repeats(each, item) ? each.below : each));
  return [{ item, below, isListed: true }];
}

function repeats({ item, below }: MenuEntry, head: MenuItem): boolean {
  return below.length > 0 && !leadsAway(item) && item.name.trim() === head.name.trim();
}

/** A caption heads what follows it, as far as the next one. */
function entriesInRow(row: MenuBox, isListed: boolean): MenuEntry[] {
  const entries: MenuEntry[] = [];
  let caption: MenuEntry | undefined;
  let previous: MenuEntry | undefined;
  for (const part of row.parts) {
    const inner = entriesOf(part, isListed);
    const isCaption = !isBox(part) && part.isCaption && !part.isCurrent && !leadsAway(part);
    const head = isBox(part) && previous && heads(previous.item, part, row) ? previous : caption;
    const siblings = isCaption || !head ? entries : head.below;
    for (const entry of inner) siblings.push(entry);
    previous = isBox(part) ? undefined : inner[0];
    if (isCaption) caption = previous;
  }
  return entries;
}

/** Whether an item heads the box that follows it. */
function heads(item: MenuItem, box: MenuBox, row: MenuBox): boolean {
  if (!item.name.trim()) return false;
  if (isList(box) || box.tag === "dd") return true;
  if (box.tag === "li" || hasOwnHead(box)) return false;
  return !leadsAway(item) || row.parts.length === 2;
}

function hasOwnHead({ parts: [first, second, third] }: MenuBox): boolean {
  return first !== undefined && !isBox(first) && second !== undefined && isBox(second) && !third;
}
