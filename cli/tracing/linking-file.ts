// Where in a file of Markdown or HTML each link is written. Tracing and `fix` both go by this.

import { readFileSync } from "node:fs";
import { placeLinks } from "../../worker/crawl/parse/html/link-places.ts";
import { lineCounter } from "../../worker/crawl/parse/lines.ts";
import { markdownOutlineOf, type Outline } from "../../worker/crawl/parse/markdown/outline.ts";
import { decode } from "../../worker/model/decode.ts";
import { Refusal } from "../../worker/model/problem.ts";
import { isHtmlFile } from "../sources/folder/file-names.ts";

export interface Spelling {
  file: LinkingFile;
  /** What the characters from `start` to `end` mean. */
  href: string;
  start: number;
  end: number;
  line: number;
  /** For a mention, this is all the text around it. */
  text: string;
  isHtml: boolean;
  /** It only looks like a link: it stands in a shortcode, in front matter, or in what GitHub would show as code. */
  isMention?: true;
  /** The generator made a link to somewhere else of it. */
  isRewritten?: true;
}

export const writtenText = ({ file, start, end }: Spelling): string => file.text.slice(start, end);

const TOKEN = /[^\s"'`<>()[\]{},|]+/g;
const LIKE_PATH = /[/#]\S|\S\/|\w\.[a-z]+$/i;
/** What comes before an address: a link's brackets, a role, a tag of a template, or an attribute's or a key's name. */
const OPENER = /(\]\([^)]*|\]: +|\}`[^`]*|\{[{%][^}]*|\}\}|[=:] *["']?)$/;
/** A template's tag may give the page, and leave the anchor to the text after it. */
const ANCHOR_AFTER_TAG = /["']? *[%>}]?\}\}?(#[^\s"')]+)/y;
const MOST_AROUND = 200;

export class LinkingFile {
  /** From the working directory. */
  readonly path: string;
  readonly bytes: Buffer;
  readonly text: string;
  readonly encoding: string;
  /** Only Markdown has one. */
  readonly outline: Outline | undefined;
  readonly links: Spelling[];
  #unparsed: { mentions: Spelling[]; paths: string[] } | undefined;

  constructor(path: string) {
    this.path = path;
    try {
      this.bytes = readFileSync(path);
    } catch (error) {
      throw new Refusal(400, `Cannot read ${path}: ${(error as Error).message}`);
    }
    ({ text: this.text, encoding: this.encoding } = decode(this.bytes, isHtmlFile(path) ? "html" : "plain"));
    this.outline = isHtmlFile(path) ? undefined : markdownOutlineOf(this.text, /\.mdx$/i.test(path));
    this.links = this.outline ? this.#markdownLinks(this.outline) : this.#htmlLinks();
  }

  /** Each generator has ways of its own to write a link, which no reader of Markdown knows. */
  get mentions(): Spelling[] {
    this.#unparsed ??= this.#readUnparsed();
    return this.#unparsed.mentions;
  }

  /** Whatever is quoted or looks like a path outside the links, as the name of an included file does. */
  get namedPaths(): string[] {
    this.#unparsed ??= this.#readUnparsed();
    return this.#unparsed.paths;
  }

  #markdownLinks({ links }: Outline): Spelling[] {
    return links.map(({ href, start, end, line, text, form }) => {
      return { file: this, href, start, end, line, text, isHtml: form === "html" };
    });
  }

  #htmlLinks(): Spelling[] {
    const lineAt = lineCounter(this.text);
    return placeLinks(this.text).map(({ link: { href, text }, value: [start, end] }) => {
      return { file: this, href: href.trim(), start, end, line: lineAt(start), text, isHtml: true };
    });
  }

  #readUnparsed(): { mentions: Spelling[]; paths: string[] } {
    const { text } = this;
    const lineAt = lineCounter(text);
    const isInLink = new Uint8Array(text.length);
    for (const { start, end } of this.links) isInLink.fill(1, start, end);
    const mentions: Spelling[] = [];
    const paths: string[] = [];
    for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
      const isEnclosed = /^(""|''|``|<>|\(\))$/.test(`${text[start - 1]}${text[start + token.length]}`);
      if (isInLink[start] || !(isEnclosed || LIKE_PATH.test(token))) continue;
      paths.push(token);
      const before = text.slice(Math.max(0, start - MOST_AROUND), start).split("\n");
      if (!OPENER.test(before.at(-1) ?? "")) continue;

      ANCHOR_AFTER_TAG.lastIndex = start + token.length;
      const [rest = "", anchor = ""] = ANCHOR_AFTER_TAG.exec(text) ?? [];
      const end = start + token.length + rest.length;
      const around = [...before.slice(-2), ...text.slice(end, end + MOST_AROUND).split("\n", 2)].join(" ");
      const place = { file: this, start, end, line: lineAt(start) };
      mentions.push({ ...place, href: token + anchor, text: around, isHtml: false, isMention: true });
    }
    return { mentions, paths };
  }
}
