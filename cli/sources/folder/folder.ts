import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import querystring from "node:querystring";
import { parseTarget } from "../../../worker/crawl/options/target.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import type { Scope } from "../../../worker/model/url/scope.ts";
import { hostOf, isInScope } from "../../../worker/model/url/scope.ts";
import { relativePath } from "../../io/relative-path.ts";
import { type FileList, listFiles } from "./list-files.ts";

export const DEFAULT_BASE = "http://localhost/";

const INDEXES = ["index.html", "index.htm"];

/** A word without a dot or port, or something that begins as only a path does. */
const PATH_LIKE = /^(?!localhost\b)([\w-]+([/\\]|$)|\.|~|\/(?!\/)|[a-z]:\\)/i;

const UNPUBLISHED = /(^|\/)(\.|node_modules\/)/;

export const isHtmlFile = (name: string): boolean => /\.x?html?$/i.test(name);

/** The folder that a target names, or that holds the HTML file it names. Nothing if it is an address. */
export function folderAt(target: string, base = DEFAULT_BASE): Folder | undefined {
  const kind = kindOnDisk(target);
  if (kind === "folder") return new Folder(target, base);
  if (kind === "file" && isHtmlFile(target)) return new Folder(dirname(target), base, basename(target));
  if (!PATH_LIKE.test(target)) return undefined;
  const hint = /^\w/.test(target) ? ` If it is a host, write http://${target}.` : "";
  throw new Refusal(400, `There is no folder or HTML file named ${target}.${hint}`);
}

function kindOnDisk(path: string): "folder" | "file" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

/** What `--base` means: an address that ends with a slash, and the pages under it. */
export function baseOf(typed: string): { base: string; scope: Scope } {
  const { origin, pathname } = new URL(parseTarget(typed).url);
  const prefix = pathname.replace(/\/(index\.html?)?$/, "");
  const base = `${origin}${prefix}/`;
  return { base, scope: { mode: prefix ? "prefix" : "host", host: hostOf(base), prefix } };
}

/** A built site, and the addresses that a static host would give its files. */
export class Folder {
  /** Ends with a slash. */
  readonly base: string;
  readonly scope: Scope;
  readonly listing: FileList;
  /** The one file to start from, when the user named it and not the whole folder. */
  readonly page: string | undefined;
  readonly #root: string;

  constructor(root: string, base: string, page?: string) {
    ({ base: this.base, scope: this.scope } = baseOf(base));
    this.listing = listFiles(root);
    this.page = page?.normalize();
    this.#root = root;
  }

  /** The index page or, in a folder without one, the page nearest to the top. */
  startUrl(): string {
    const pages = [...this.listing.files.keys()].filter(isHtmlFile);
    const nearest = pages.sort((a, b) => a.split("/").length - b.split("/").length)[0];
    const name = this.page ?? this.fileOf(this.base) ?? nearest;
    if (name === undefined)
      throw new Refusal(502, `${this.#root} holds no HTML file. Has the site been built?`);
    return this.urlOf(name);
  }

  /** The files that are part of the site, as opposed to those of the tools that made it. */
  publishedFiles(): string[] {
    return [...this.listing.files.keys()].filter((name) => !UNPUBLISHED.test(name));
  }

  urlOf(name: string): string {
    const path = name.replace(/(^|\/)index\.html$/, "$1").replace(/[%?#\\\s]/g, encodeURIComponent);
    return new URL(this.base + path).href;
  }

  /** What a URL asks the folder for, whether or not it is there. Nothing if the URL lies elsewhere. */
  nameOf(url: string): string | undefined {
    if (!isInScope(this.scope, url)) return undefined;
    const path = new URL(url).pathname.slice(this.scope.prefix.length).replace(/\/+/g, "/");
    return querystring.unescape(path).normalize().slice(1);
  }

  /** The file that a URL leads to: `/a` finds `a`, then `a.html`, then `a/index.html`. */
  fileOf(url: string): string | undefined {
    const name = this.nameOf(url);
    return name === undefined ? undefined : candidatesFor(name).find((one) => this.listing.files.has(one));
  }

  pathOf(name: string): string {
    return relativePath(join(this.#root, name));
  }
}

export function candidatesFor(name: string): string[] {
  if (name === "" || name.endsWith("/")) return INDEXES.map((index) => name + index);
  return [name, `${name}.html`, ...candidatesFor(`${name}/`)];
}
