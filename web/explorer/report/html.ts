import { escapeXml } from "../../../worker/model/exports/xml.ts";
import { printable } from "../../../worker/model/text.ts";
import { pathOn } from "../../../worker/model/url/folder-path.ts";
import { REPOSITORY_BASE } from "../../../worker/model/url/readable-url.ts";

/** Markup that is ours. Any other text is escaped as it goes into it. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Content = Html | string | number | false | null | undefined | Content[];

/** A template tag. Attributes must be in double quotes. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(parts.reduce((markup, part, at) => markup + markupOf(contents[at - 1]) + part));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join("");
  return content === false ? "" : escapeXml(printable(String(content ?? "")));
}

/** A URL by its path, if it is on the site. Only an address on the web is a link. */
export function linkTo(
  url: string,
  site: string,
  text = pathOn(site, url).replace(/^\/$/, "/ (home page)"),
): Html {
  return /^https?:\/\//.test(url) && !url.startsWith(REPOSITORY_BASE)
    ? html`<a href="${url}">${text}</a>`
    : html`${text}`;
}

/** A text in which the site's own URLs are shortened to their paths. */
export function withPaths(text: string, site: string): string {
  return text.replace(/https?:\/\/\S+/g, (url) => pathOn(site, url));
}
