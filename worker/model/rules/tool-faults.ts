// A wiki or a CMS makes pages of its own around what people write: editors, histories, reports. It marks them
// noindex. What is wrong only there is seldom the authors' to mend, so reports keep it apart.

import { type CrawlIndex, linkHolders, NONE } from "../store/crawl-index.ts";
import type { Id, Link } from "../store/entry.ts";
import type { PageRole } from "../store/pages/roles.ts";
import type { Work } from "../work.ts";
import type { Fault } from "./rule.ts";

/** A draft is no more part of what visitors are given than an editor is. */
const isBackstage = (role: PageRole | undefined): boolean => role === "tool" || role === "hidden";

/** How a URL is linked to, other than from tool pages. */
interface Mentions {
  isLinked: boolean;
  isOutsideMenus: boolean;
  menuTexts: Set<string>;
}

/** Sets `inTools` on the faults that only tool pages link to, or the links to tools that a menu has for each page. */
export function* markToolFaults({ data, nodeOf, roles, indexing }: CrawlIndex, faults: Fault[]): Work<void> {
  if (faults.length === 0 || !roles.some(isBackstage)) return;
  // A tool that the site lets search engines show is known only by its address, which is too little to excuse a fault.
  const isTool = (node: number): boolean => isBackstage(roles[node]) && !indexing.isIndexable(node);
  const mentionsOf = new Map<Id, Mentions>(
    faults.map(({ entry }) => [entry.id, { isLinked: false, isOutsideMenus: false, menuTexts: new Set() }]),
  );
  /** By the text of a link in a menu: the first page that it led to, and what all those that it led to were. */
  const menuLinks = new Map<string, { first: number; varies: boolean; reachesContent: boolean }>();

  function learnMenuLink({ to, text }: Link): void {
    mentionsOf.get(to)?.menuTexts.add(text);
    const target = nodeOf[to] ?? NONE;
    if (target === NONE) return;
    const known = menuLinks.get(text) ?? { first: target, varies: false, reachesContent: false };
    known.varies ||= target !== known.first;
    known.reachesContent ||= indexing.isIndexable(target);
    menuLinks.set(text, known);
  }

  /** As "What links here" does, a link with this text differs from page to page, and never leads to content. */
  function isToolText(text: string): boolean {
    const known = menuLinks.get(text);
    return known?.varies === true && !known.reachesContent;
  }

  for (const [source, links] of linkHolders(data)) {
    const isFromTool = isTool(source.node ?? NONE);
    for (const link of links) {
      const mentions = mentionsOf.get(link.to);
      if (mentions) mentions.isLinked = true;
      if (isFromTool) continue;
      if (link.region === "menu") learnMenuLink(link);
      else if (mentions) mentions.isOutsideMenus = true;
    }
    yield;
  }
  for (const fault of faults) {
    const mentions = mentionsOf.get(fault.entry.id);
    if (fault.word || !mentions?.isLinked) continue;
    const isOnlyInTools = !mentions.isOutsideMenus && [...mentions.menuTexts].every(isToolText);
    if (isOnlyInTools || isTool(nodeOf[fault.entry.id] ?? NONE)) fault.inTools = true;
  }
}
