// The row for a repository's Markdown in the table of readers.

import { decode } from "../../../model/decode.ts";
import { append } from "../../../model/lists.ts";
import type { WrittenLink } from "../found-links.ts";
import { readHtml } from "../html/html.ts";
import { scanPage } from "../html/html-scan.ts";
import { headerLinks } from "../link-header.ts";
import type { Reader } from "../read-page.ts";
import { isReadme, nameIn, repositoryResolver } from "./addresses.ts";
import { anchor, escaped, type Rendered, renderMarkdown } from "./render.ts";
import { declaredTitle } from "./source.ts";

/** The answer's `Link` header names the root of the repository as its `index`. Without one, the file only answers links. */
export const readMarkdown: Reader = (bytes, { url, headers }, { menus }) => {
  const root = headerLinks(headers.link, "index")[0]?.href;
  const name = nameIn(url.slice(url.lastIndexOf("/") + 1));
  const rendered = renderMarkdown(decode(bytes, "plain").text, /\.mdx$/i.test(name));

  const declared = declaredTitle(rendered.source.frontMatter);
  const title = declared ?? (rendered.headings[0]?.text || name);
  const text = `${rendered.html}<title>${escaped(title)}</title>${isReadme(name) ? anchor("readme") : ""}`;
  const scan = scanPage(text, menus !== "none");
  placeAtDefinitions(scan.links.all, rendered);

  const html = { text, encoding: "UTF-8" };
  const resolve = root ? repositoryResolver(url, root) : () => undefined;
  const page = readHtml(html, url, undefined, false, () => resolve, scan);
  return { page: root ? page : { ...page, links: [] }, html };
};

/** A reference link is mended where its destination is written. */
function placeAtDefinitions(links: WrittenLink[], { origins, source }: Rendered): void {
  const definitions = new Map<string, number[]>();
  for (const origin of origins.values()) {
    if (origin.form !== "reference") continue;
    const usedOn = origin.leaf.lineAt(origin.at) + 1;
    append(definitions, `${usedOn} ${origin.href}`, source.lineAt(origin.definedAt) + 1);
  }
  if (definitions.size === 0) return;
  for (const link of links) link.line = definitions.get(`${link.line} ${link.href}`)?.pop() ?? link.line;
}
