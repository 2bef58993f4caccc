// The URLs of a repository's files, and where a link in its Markdown leads on GitHub.

import { remembering } from "../../../model/lists.ts";
import { decodeFragment } from "../../../model/url/anchors.ts";
import { namesHost, partsOf } from "../../../model/url/href.ts";
import { type Resolve, resolver } from "../resolve.ts";

/** GitHub then shows a Markdown file's source, whose anchors are its lines. */
export const SHOWS_SOURCE = /[?&](plain=1|raw=(true|1))(&|$)/;
/** GitHub puts this before every id, and finds an anchor with it or without. */
const ID_PREFIX = /^#user-content-/;

export const isReadme = (name: string): boolean => /(^|\/)readme\.[a-z]+$/i.test(name);

/** The name of what a URL's path asks for. A name is the same whether its accents are composed or not. */
export const nameIn = (path: string): string => decodeFragment(path).normalize();

/** A name as a URL's path. One that leaves the repository becomes a single segment, so that no parser shortens it. */
export function pathFor(name: string): string {
  return name.replace(name.startsWith("../") ? /[%?#\\\s/]/g : /[%?#\\\s]/g, encodeURIComponent);
}

/** `root` is the URL of the repository, and `url` that of the file which holds the links. */
export function repositoryResolver(url: string, root: string): Resolve {
  const resolve = resolver(url);
  const rootPath = new URL(root).pathname;
  const ownName = nameIn(url.slice(root.length));
  const folder = ownName.split("/").slice(0, -1);

  return remembering((written) => {
    const href = written.trim();
    if (namesHost(href)) return resolve(href);
    const { path, query, hash } = partsOf(href);
    const name = path ? joined(path.startsWith("/") ? [] : folder, nameIn(path)) : ownName;
    // Where the repository's own address is known, so is what lies around it.
    if (name.startsWith("../") && rootPath !== "/") return resolve(rootPath + name + query + hash);
    return resolve(
      rootPath + pathFor(name) + (SHOWS_SOURCE.test(query) ? query : "") + hash.replace(ID_PREFIX, "#"),
    );
  });
}

/** Unlike a URL's path, it keeps each `..` that climbs above the root. */
function joined(folder: string[], path: string): string {
  const segments = [...folder];
  for (const segment of path.split("/")) {
    if (segment === ".." && (segments.at(-1) ?? "..") !== "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  const isFolder = segments.length > 0 && (path.endsWith("/") || segments.at(-1) === "..");
  return segments.join("/") + (isFolder ? "/" : "");
}
