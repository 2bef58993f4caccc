import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { Refusal } from "../../../worker/model/problem.ts";

const MOST_FILES = 1_000_000;

export interface FileList {
  /** Paths on disk, by their names from the root with `/` between folders. */
  files: Map<string, string>;
  /** Symbolic links that lead out of the root, or nowhere. */
  unfollowed: string[];
}

/** Only what is listed here is ever served, so letter case counts on any file system and no URL leads out. */
export function listFiles(root: string, { namesFrom = "", mostFiles = MOST_FILES } = {}): FileList {
  const listing: FileList = { files: new Map(), unfollowed: [] };
  const realRoot = realpathSync(root);
  let seen = 0;

  function walk(folder: string, prefix: string, ancestors: string[]): void {
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    seen += entries.length;
    if (seen > mostFiles)
      throw new Refusal(
        400,
        `${root} holds over ${mostFiles.toLocaleString("en")} files. Is it the build folder?`,
      );
    for (const entry of entries) {
      const name = prefix + entry.name.normalize();
      const path = entry.isSymbolicLink()
        ? inside(realRoot, join(folder, entry.name))
        : join(folder, entry.name);
      if (path === undefined) listing.unfollowed.push(name);
      if (path === undefined || entry.name === ".git" || ancestors.includes(path)) continue;
      const target = entry.isSymbolicLink() ? statSync(path) : entry;
      if (target.isFile()) listing.files.set(name, path);
      else if (target.isDirectory()) walk(path, `${name}/`, [...ancestors, path]);
    }
  }

  try {
    walk(realRoot, namesFrom, [realRoot]);
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal(400, `Cannot read ${root}: ${(error as Error).message}`);
  }
  return listing;
}

function inside(root: string, link: string): string | undefined {
  try {
    const path = realpathSync(link);
    return (path + sep).startsWith(join(root, sep)) ? path : undefined;
  } catch {
    return undefined;
  }
}
