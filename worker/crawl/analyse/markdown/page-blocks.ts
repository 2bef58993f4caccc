import type { StoredMarkdown } from "../../../model/content/markdown.ts";
import type { PageElement, PageTree } from "../../../model/markup/elements.ts";
import { pageResolver } from "../../parse/resolve.ts";
import { Converter, type Page } from "./converter.ts";
import { mainContent } from "./main-content.ts";
import { stylesOf } from "./setting.ts";
import { tabsOf } from "./tabs.ts";

const MOST_CHARACTERS = 500_000;
/** The schemes, besides the web's, of addresses that a reader can use. */
const OTHER_ADDRESS = /^(mailto|tel|ftp):[^\p{C}]{1,2000}$/iu;

/** A page's main content as blocks of Markdown, or else all that `parts` hold. */
export function pageBlocks(tree: PageTree, url: string, parts?: readonly PageElement[]): StoredMarkdown {
  const tabs = tabsOf(tree);
  const page: Page = { destinationOf: destinationsOn(tree, url), styleOf: stylesOf(tree), tabs };
  const converter = new Converter(page, MOST_CHARACTERS);
  if (parts) for (const part of parts) converter.write(part.parent ?? part, undefined, [part]);
  else for (const part of mainContent(tree, tabs)) converter.write(part);

  const { written, room } = converter.blocks;
  // A rule at either end divides nothing.
  const isText = (block: string): boolean => block !== "***";
  const blocks = written.slice(written.findIndex(isText), written.findLastIndex(isText) + 1);
  return { blocks, isCut: room < 0 || tree.isCut };
}

function destinationsOn({ elements }: PageTree, url: string): Page["destinationOf"] {
  const base = elements.find(({ tag, attributes }) => tag === "base" && attributes.has("href"));
  const resolve = pageResolver(url, base?.attributes.get("href"));
  function absolute(href: string): string | undefined {
    if (OTHER_ADDRESS.test(href)) return href;
    const address = resolve(href);
    if (!address || address.invalid) return undefined;
    return address.fragment ? `${address.url}#${address.fragment}` : address.url;
  }
  return (href) =>
    href === undefined || href === "#"
      ? undefined
      : absolute(href.trim())
          ?.replace(/[\s<>`]/g, encodeURIComponent)
          .replace(/[\\()]|&(?=#?\w+;)/g, "\\$&");
}
