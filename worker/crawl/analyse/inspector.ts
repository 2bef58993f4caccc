import type { Search } from "../../model/searches/search.ts";
import { parseDom } from "../parse/dom.ts";
import type { Inspector } from "../visit/read.ts";
import { flawsOf } from "./flaws.ts";
import { loadingFacts, searchFacts } from "./head.ts";
import { outline } from "./outline.ts";
import { datesOf } from "./page-dates.ts";
import { pageText } from "./page-text.ts";
import { searchFor } from "./searches.ts";

/** Gathers what `measure` needs, and runs custom audits that passed `assertAudits`, on one tree a page. */
export function healthInspector(audits: Search[] = []): Inspector {
  const searches = audits.filter(({ kind }) => kind !== "resource").map(searchFor);
  return async ({ content }, { url, html, answer }) => {
    const dom = await parseDom(html);
    const parts = outline(dom);
    content.facts = {
      flaws: flawsOf(parts, content.anchors ?? [], answer.type),
      ...searchFacts(parts, url, answer),
      ...loadingFacts(parts),
      ...datesOf(parts, answer),
    };

    let text: string | undefined;
    const searched = { html, dom, text: () => (text ??= pageText(html)) };
    const matches = searches.flatMap((search) => search(searched) ?? []);
    if (matches.length > 0) content.matches = matches;
  };
}
