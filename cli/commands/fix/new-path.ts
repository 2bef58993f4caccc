// The path to another page, in the style of a link's old path.

import { posix } from "node:path";
import { percentDecoded } from "../../../worker/model/url/parse-url.ts";

/** All three are absolute paths, of addresses or of files. */
export interface PathChange {
  /** What holds the link. */
  holder: string;
  from: string;
  to: string;
}

const LEAD = /^(?:(?:[a-z][a-z\d+.-]*:)?\/\/[^/]*\/?|\/|(?:\.\.?\/)*)/i;
const ENDING = /(\/index\.html?|\.html?|\/)$/i;

const isSame = (a = "", b = ""): boolean => percentDecoded(a) === percentDecoded(b);
const endingOf = (path: string): string => ENDING.exec(path)?.[0] ?? "";
const folderOf = (path: string): string => path.replace(/[^/]*$/, "");

/** Nothing if no path in that style is sure to lead there. */
export function newPath(written: string, change: PathChange): string | undefined {
  const { holder, from, to } = withEndingOf(written, change);
  const lead = LEAD.exec(written)?.[0] ?? "";
  const isRelative = lead === "" || lead.startsWith(".");
  const leadsFromHolder = written === "" || isSame(posix.join(folderOf(holder), written), from);
  const keepsFolder = written !== "" && folderOf(from) === folderOf(to);
  if (isRelative && leadsFromHolder && !keepsFolder) {
    const way = posix.relative(percentDecoded(folderOf(holder)), percentDecoded(folderOf(to)));
    const climbs = way.split("/").filter((step) => step === "..").length;
    const shared = folderOf(holder).split("/").length - 1 - climbs;
    const path = "../".repeat(climbs) + to.split("/").slice(shared).join("/");
    return unmistakable(path, written);
  }

  // A `base` element or a generator may have put the path under another folder. That is what precedes it in `from`.
  const [own, before, after] = [written.slice(lead.length).split("/"), from.split("/"), to.split("/")];
  const depth = before.length - own.length;
  if (depth < 1 || !own.every((name, at) => isSame(name, before[depth + at]))) return undefined;
  let shared = 0;
  while (shared < Math.min(before.length, after.length) - 1 && isSame(before[shared], after[shared]))
    shared++;
  if (shared < depth && !isRelative) return undefined;

  const kept = own.slice(0, Math.max(0, shared - depth));
  const rest = [...kept, ...after.slice(shared)].join("/");
  if (!isRelative) return lead.replace(/\/?$/, "/") + rest;
  const climbs = "../".repeat(Math.max(0, depth - shared));
  return unmistakable(lead.replace(/^\.\//, "") + climbs + rest, written);
}

/** A generator may add `.html` or a slash to what is written. It will do the same to the new path. */
function withEndingOf(written: string, change: PathChange): PathChange {
  const ending = endingOf(written);
  if (/^[./]*$/.test(written) || ending === endingOf(change.from) || change.from === "/") return change;
  const restyled = (path: string): string => (path === "/" ? path : path.replace(ENDING, "") + ending);
  const isFile = /\.\w+$/.test(change.to) && !ENDING.test(change.to);
  return { ...change, from: restyled(change.from), to: isFile ? change.to : restyled(change.to) };
}

/** An empty path would name the holder, and one with a colon a scheme. */
function unmistakable(path: string, written: string): string {
  const needsDot =
    path === "" || /^[^/]*:/.test(path) || (written.startsWith("./") && !path.startsWith("../"));
  return needsDot ? `./${path}` : path;
}
