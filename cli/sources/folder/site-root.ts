import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, posix, relative, resolve, sep } from "node:path";
import { scanPage } from "../../../worker/crawl/parse/html/html-scan.ts";
import { decode } from "../../../worker/model/decode.ts";
import { percentDecoded } from "../../../worker/model/url/parse-url.ts";
import { candidatesFor, kindOnDisk } from "./file-names.ts";

export interface SiteRoot {
  root: string;
  /** The folder below the root, with its slash, that holds all that the page's links find. */
  within?: string;
}

/**
 * The root of the site that a page lies in: the nearest folder above it in which most of its links find a file.
 * A browser stops a `../` at the root, where it may find a file by luck. So unless links that begin with `/` show
 * where the root is, it lies high enough for every `../` to be taken at its word.
 */
export function siteRootOf(file: string): SiteRoot {
  const paths = linkedPaths(file);
  const own = dirname(resolve(file));
  const fits = Array.from(possibleRoots(own), (root) => fitOf(root, own, paths));
  const most = Math.max(...fits.map(({ found }) => found));
  const best = fits.filter(({ found }) => found === most);
  const [nearest = fitOf(own, own, paths)] = best;
  if (nearest.isShown) return best.find(({ isShown, climbs }) => isShown && climbs === 0) ?? nearest;

  const climbed = "../".repeat(nearest.climbs);
  const root = resolve(nearest.root, climbed);
  return root === nearest.root ? nearest : { root, within: `${nameFrom(root, nearest.root)}/` };
}

/** How many links find a file if this is the root, whether one of those begins with `/`, and how far others climb above it. */
function fitOf(
  root: string,
  own: string,
  paths: string[],
): { root: string; found: number; isShown: boolean; climbs: number } {
  const has = (name: string): boolean =>
    !name.startsWith("..") && candidatesFor(name).some((one) => kindOnDisk(join(root, one)) === "file");
  // Any folder might hold a file that `/name` finds, so such links speak only for one with a home page.
  const mayBeTop = root === own || has("");
  const fromTop = paths.filter(
    (path) => path.startsWith("/") && mayBeTop && has(posix.normalize(path).slice(1)),
  );
  const names = paths
    .filter((path) => !path.startsWith("/"))
    .map((path) => posix.join(nameFrom(root, own), path));
  const climbs = names.reduce((most, name) => Math.max(most, name.split("/").lastIndexOf("..") + 1), 0);
  return { root, found: fromTop.length + names.filter(has).length, isShown: fromTop.length > 0, climbs };
}

const nameFrom = (root: string, folder: string): string => relative(root, folder).replaceAll(sep, "/");

/** No site reaches above its repository, and neither a home folder nor a disk is one. */
function* possibleRoots(folder: string): Generator<string> {
  yield folder;
  const parent = dirname(folder);
  if (existsSync(join(folder, ".git")) || [folder, parent].includes(homedir())) return;
  if (dirname(parent) !== parent) yield* possibleRoots(parent);
}

/** The paths of the page's links that name no host, as they are written. */
function linkedPaths(file: string): string[] {
  const { links } = scanPage(readOrEmpty(file));
  const paths = links.all.map(({ href }) => href.trim().split(/[?#]/, 1)[0] ?? "");
  return [...new Set(paths)].filter((path) => path && !/^([\w+.-]+:|\/\/)/.test(path)).map(percentDecoded);
}

/** The crawl says so if the file cannot be read. */
function readOrEmpty(file: string): string {
  try {
    return decode(readFileSync(file), "html").text;
  } catch {
    return "";
  }
}
