// A Markdown text's links, each with the exact place of its destination, and its headings.

import type { LinkKind } from "../../../model/store/entry.ts";
import { placeLinks, type Span } from "../html/link-places.ts";
import { countBelow } from "../lines.ts";
import { lengthAt } from "./cursor.ts";
import type { Heading } from "./headings.ts";
import { type Origin, renderMarkdown } from "./render.ts";
import type { Source } from "./source.ts";
import { parserFor } from "./syntax.ts";

export interface MarkdownLink {
  kind: LinkKind;
  form: Origin["form"];
  /** What the destination means: without its escapes, and with its character references decoded. */
  href: string;
  /** The characters from `start` to `end`, which leave out any `<>` or quotes around them. */
  written: string;
  /** Where the destination is written, which for a reference is in its definition. */
  start: number;
  end: number;
  line: number;
  /** Where the link itself begins. */
  use: { offset: number; line: number };
  text: string;
}

export interface Outline {
  /** In the order of their uses. A link with an empty destination is left out. */
  links: MarkdownLink[];
  headings: Heading[];
  frontMatter?: string;
}

const WHITE_SPACE = /[ \t\n]*/y;

/** Offsets count UTF-16 units of `text`, whatever its line endings are, and lines count from 1. */
export function markdownOutlineOf(text: string, isMdx = false): Outline {
  const { source, html, headings, origins } = renderMarkdown(text, isMdx);
  const originOffsets = [...origins.keys()];

  const links = placeLinks(html).flatMap(({ link, tagAt, value }): MarkdownLink[] => {
    const originAt = originOffsets[countBelow(originOffsets, tagAt + 1) - 1] ?? 0;
    const origin = origins.get(originAt);
    if (!origin) return [];
    const [from, to] = destinationOf(origin, source, [value[0] - originAt, value[1] - originAt]);
    const [start, end] = [source.writtenOffset(from), source.writtenOffset(to)];
    const usedAt = origin.leaf.offsetOf(origin.at + tagAt - originAt);
    const use = { offset: source.writtenOffset(usedAt), line: source.lineAt(usedAt) + 1 };
    const place = { written: text.slice(start, end), start, end, line: source.lineAt(from) + 1, use };
    return [{ kind: link.kind, form: origin.form, href: link.href, ...place, text: link.text }];
  });
  return { links, headings, frontMatter: source.frontMatter };
}

/** In the source. `value` is the place of the address, counted from the start of what the origin wrote. */
function destinationOf(origin: Origin, source: Source, value: Span): Span {
  const { leaf, at } = origin;
  const inSource = ([start, end]: Span): Span => [leaf.offsetOf(start), leaf.offsetOf(end)];
  switch (origin.form) {
    case "html":
      return inSource([at + value[0], at + value[1]]);
    case "autolink":
      return inSource([at, at + origin.length]);
    case "inline":
      return inSource(destinationAt(leaf.content, origin.labelEnd + "](".length, leaf.content.length));
    case "reference":
      return destinationAt(
        source.text,
        origin.definedAt,
        source.lineStart(source.lineAt(origin.definedAt) + 1),
      );
  }
}

function destinationAt(text: string, from: number, limit: number): Span {
  const start = from + lengthAt(WHITE_SPACE, text, from);
  const { pos: end } = parserFor(false).helpers.parseLinkDestination(
    text,
    start,
    Math.min(limit, text.length),
  );
  return text[start] === "<" ? [start + 1, end - 1] : [start, end];
}
