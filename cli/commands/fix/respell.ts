// A link's new text. Only the part that is wrong changes: its path, its query or its fragment.

import { posix } from "node:path";
import { type HrefParts, namesHost, partsOf } from "../../../worker/model/url/href.ts";
import { readableUrl } from "../../../worker/model/url/readable-url.ts";
import { isMarkdownFile } from "../../sources/folder/file-names.ts";
import { type Spelling, writtenText } from "../../tracing/linking-file.ts";
import { namesIn } from "../../tracing/names.ts";
import { newPath, type PathChange } from "./new-path.ts";

export interface Retarget {
  /** The addresses of the page that holds the link, of what is wrong, and of what is right. */
  page: string;
  from: string;
  to: string;
  /** A redirect names a whole address, so a query that it lacks is dropped. */
  isRedirect: boolean;
  /** For a link in the sources of a site: the source of its new target, if it has one. */
  sources?: { target: string | undefined };
}

const HIGH_ESCAPE = /%[89a-f][\da-f]/i;
/** These would end the link, or a table's cell. */
const UNSAFE = /[\s"<>`|\\]/g;

/** What to write from the spelling's `start` to its `end`. Nothing if that is not certain. */
export function respell(spelling: Spelling, retarget: Retarget): string | undefined {
  const old = partsOf(spelling.href);
  const parts = newParts(spelling, old, retarget);
  if (!parts) return undefined;

  const written = writtenText(spelling);
  // The `#` of a character reference would be taken for a fragment's.
  const raw = written.includes("&#") ? undefined : partsOf(written);
  const spelled = (name: keyof HrefParts): string =>
    raw && parts[name] === old[name] ? raw[name] : escaped(parts[name], spelling);
  const endOfTag = spelling.isMention && parts.path !== old.path ? raw?.path.slice(old.path.length) : "";
  return spelled("path") + (endOfTag ?? "") + spelled("query") + spelled("hash");
}

function newParts(spelling: Spelling, old: HrefParts, retarget: Retarget): HrefParts | undefined {
  const to = new URL(retarget.to);
  if (!to.protocol.startsWith("http")) return partsOf(retarget.to);
  const from = URL.canParse(retarget.from) ? new URL(retarget.from) : undefined;
  const path =
    from?.origin === to.origin ? pathOnSameSite(spelling, old.path, retarget) : pathToOtherSite(old.path, to);
  if (path === undefined) return undefined;
  const keepsQuery = to.search === from?.search || (to.search === "" && !retarget.isRedirect);
  const hash = to.hash || (from?.hash ? "" : old.hash);
  return { path, query: keepsQuery ? old.query : to.search, hash };
}

function pathToOtherSite(written: string, { protocol, host, pathname }: URL): string {
  return `${written.startsWith("//") && protocol === "https:" ? "" : protocol}//${host}${pathname}`;
}

function pathOnSameSite({ file }: Spelling, written: string, retarget: Retarget): string | undefined {
  const [holder = "", from = "", to = ""] = [retarget.page, retarget.from, retarget.to].map(
    (url) => new URL(url).pathname,
  );
  if (from === to) return written;
  const { sources } = retarget;
  // Only a file's links show whether its generator takes the names of files, or wants addresses.
  const takesFiles = (): boolean =>
    namesSource(written) || file.links.some(({ href }) => namesSource(partsOf(href).path));
  const isAsset = sources?.target !== undefined && !isMarkdownFile(sources.target);
  const namesFile = isAsset ? takesFiles() : written === "" || namesSource(written);
  if (!sources || !namesFile) return newPath(written, { holder, from, to });

  if (!sources.target || !takesFiles()) return undefined;
  const change = changeOfFile(written, file.path, sources.target, { holder, from, to });
  return change && newPath(written, change);
}

const namesSource = (path: string): boolean => isMarkdownFile(path) && !namesHost(path);

/** The same change among the sources. `from` and `to` are the paths of the pages. */
function changeOfFile(
  written: string,
  file: string,
  target: string,
  { from, to }: PathChange,
): PathChange | undefined {
  const [holder, meant] = [absolute(file), absolute(target)];
  if (!written.startsWith("/"))
    return { holder, from: posix.join(posix.dirname(holder), written), to: meant };

  // A slash stands for some folder of the sources. The new file lies as deep in it as its page does in the site.
  const depth = depthOf(written) + depthOf(to) - depthOf(from);
  const steps = meant.split("/");
  const isIndex = depthOf(meant) === depthOf(posix.dirname(meant));
  const root = steps.slice(0, steps.length - depth - Number(isIndex)).join("/");
  const isRoot = depth >= 0 && holder.startsWith(`${root}/`);
  return isRoot ? { holder, from: root + written, to: meant } : undefined;
}

const depthOf = (path: string): number => namesIn(path).length;

const absolute = (path: string): string => posix.resolve(path).split("/").map(encodeURIComponent).join("/");

/** Letters are written as letters, unless the link escaped them, or its file's encoding may lack them. */
function escaped(part: string, { href, file, isHtml, isMention }: Spelling): string {
  const showsLetters = file.encoding.startsWith("UTF-") && !HIGH_ESCAPE.test(href);
  const encoded = (showsLetters ? readableUrl(part) : part).replace(UNSAFE, encodeURIComponent);
  // A link that has a space stands in quotes or in `<>`, where it may have more.
  const text = href.trim().includes(" ") ? encoded.replaceAll("%20", " ") : encoded;
  if (isHtml) return text.replaceAll("'", "%27").replaceAll("&", "&amp;");
  const isBalanced = !isMention && !/[()]/.test(text.replace(/\([^()]*\)/g, ""));
  const safe = isBalanced ? text : text.replaceAll("(", "%28").replaceAll(")", "%29");
  return safe.replace(/&(?=#?\w+;)/g, "&amp;");
}
