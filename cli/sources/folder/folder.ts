import { readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import querystring from "node:querystring";
import { parseTarget } from "../../../worker/crawl/options/target.ts";
import { decode } from "../../../worker/model/decode.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { withoutFragment } from "../../../worker/model/url/anchors.ts";
import type { Scope } from "../../../worker/model/url/scope.ts";
import { afterHost, hostOf, isInScope, withoutQuery } from "../../../worker/model/url/scope.ts";
import { relativePath } from "../../io/relative-path.ts";
import type { StaticHost } from "../../options/static-host.ts";
import { candidatesFor, isHtmlFile, kindOnDisk } from "./file-names.ts";
import { type FileList, listFiles } from "./list-files.ts";
import { parseRedirects, type Redirects, type Routing, routeOf } from "./redirects-file.ts";
import { siteRootOf } from "./site-root.ts";
import { chooseHost, type HostChoice } from "./static-host.ts";

export const DEFAULT_BASE = "http://localhost/";

/** A word without a dot or port, or something that begins as only a path does. */
const PATH_LIKE = /^(?!localhost\b)([\w-]+([/\\]|$)|\.|~|\/(?!\/)|[a-z]:\\)/i;

/** An ending that no domain has. `.md` is also Moldova's, but hosts are typed in lower case. */
const FILE_LIKE = /^([\w-]*[A-Z_][\w-]*\.md|[\w.-]+\.(mdx|markdown|x?html?|(nd)?json|csv|txt|xml))$/;

export const isPathLike = (target: string): boolean => PATH_LIKE.test(target) || FILE_LIKE.test(target);

const UNPUBLISHED = /(^|\/)(\.|node_modules\/)/;

/** The folder that a target names, or that holds the HTML file it names. Nothing if it is an address. */
export function folderAt(target: string, base = DEFAULT_BASE, host?: StaticHost): Folder | undefined {
  const kind = kindOnDisk(target);
  if (kind === "folder") return new Folder(target, base, host);
  if (kind === "file" && isHtmlFile(target)) return folderAround(target, base, host);
  if (kind === "file") {
    const advice = "Name a folder, a page or an address. For a list of URLs, use check --urls.";
    throw new Refusal(400, `${target} is a file, but neither an HTML page nor Markdown. ${advice}`);
  }
  if (!isPathLike(target)) return undefined;
  const hint = /^\w/.test(target) ? ` If it is a host, write http://${target}.` : "";
  throw new Refusal(400, `There is no folder or file named ${target}.${hint}`);
}

/** A base with a path is the address of the file's own folder, so what lies above that is on the network. */
function folderAround(file: string, base: string, host?: StaticHost): Folder {
  const { root, within } = baseOf(base).scope.prefix ? { root: dirname(file) } : siteRootOf(file);
  return new Folder(root, base, host, { page: relative(root, file).replaceAll(sep, "/"), within });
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
  /** What `_redirects` says, if there is one, and why it is read as that host reads it. */
  readonly redirects: (Redirects & HostChoice) | undefined;
  readonly #root: string;

  /** With `within`, which ends with a slash, the site has no files but those in that folder. */
  constructor(
    root: string,
    base: string,
    host?: StaticHost,
    { page, within = "" }: { page?: string; within?: string } = {},
  ) {
    ({ base: this.base, scope: this.scope } = baseOf(base));
    this.listing = listFiles(join(root, within), { namesFrom: within.normalize() });
    this.page = page?.normalize();
    this.#root = root;
    this.redirects = this.#readRedirects(host);
  }

  /** The index page or, in a folder without one, the page nearest to the top. */
  startUrl(): string {
    const pages = [...this.listing.files.keys()].filter(isHtmlFile);
    const nearest = pages.sort((a, b) => a.split("/").length - b.split("/").length)[0];
    const name = this.page ?? this.fileAt(this.base) ?? nearest;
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
    const path = withoutQuery(withoutFragment(afterHost(url)))
      .slice(this.scope.prefix.length)
      .replace(/\/+/g, "/");
    return (path.includes("%") ? querystring.unescape(path).normalize() : path).slice(1);
  }

  /** What `_redirects` does with a URL, if anything. */
  routeOf(url: string): Routing | undefined {
    if (!this.redirects || !isInScope(this.scope, url)) return undefined;
    return routeOf(this.redirects, url, this.fileAt(url) !== undefined);
  }

  /** The file that a URL leads to, which `_redirects` may serve under another name. */
  fileOf(url: string): string | undefined {
    const route = this.routeOf(url);
    return this.fileAt(route?.status === 200 ? route.to : url);
  }

  /** The file that lies at a URL: `/a` finds `a`, then `a.html`, then `a/index.html`. */
  fileAt(url: string): string | undefined {
    const name = this.nameOf(url);
    return name === undefined ? undefined : candidatesFor(name).find((one) => this.listing.files.has(one));
  }

  pathOf(name: string): string {
    return relativePath(join(this.#root, name));
  }

  /** Nothing if there is no such file. */
  read(name: string): Uint8Array | undefined {
    const path = this.listing.files.get(name);
    try {
      return path === undefined ? undefined : readFileSync(path);
    } catch (error) {
      throw new Refusal(400, `Cannot read ${name}: ${(error as Error).message}`);
    }
  }

  #readRedirects(host?: StaticHost): Folder["redirects"] {
    const bytes = this.read("_redirects");
    if (!bytes) return undefined;
    try {
      const choice = chooseHost(this.#root, this.base, host);
      const { text } = decode(bytes, "plain");
      return { ...choice, ...parseRedirects(text, choice.host, this.listing.files.has("404.html")) };
    } catch (error) {
      throw new Refusal(400, `Cannot read _redirects: ${(error as Error).message}`);
    }
  }
}
