// Which repository the user's paths lie in, and whether a folder holds its Markdown or a built site.

import { existsSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { foldersFrom, isCheckout, isHtmlFile, isMarkdownFile, kindOnDisk } from "../folder/file-names.ts";
import { Repository } from "./repository.ts";

/** The repository around some files and folders, and their names in it. */
export function repositoryOf(targets: string[]): { repository: Repository; names: string[] } {
  const paths = targets.map((target) => realpathSync.native(target));
  const repository = new Repository(rootOf(paths), paths);
  return { repository, names: [...new Set(paths.map((path) => repository.nameOf(path)))] };
}

/** For a folder with no index page. Without other evidence, it is what it has more files of. */
export function holdsMarkdown(folder: string): boolean {
  const { repository, names } = repositoryOf([folder]);
  const isEnough = isCheckout(folder);
  let lead = 0;
  for (const name of repository.filesIn(names[0] ?? "")) {
    if (isEnough && isMarkdownFile(name)) return true;
    lead += Number(isMarkdownFile(name)) - Number(isHtmlFile(name));
  }
  return lead > 0;
}

function rootOf(paths: string[]): string {
  const folders = paths.map((path) => (kindOnDisk(path) === "folder" ? path : dirname(path)));
  const common =
    foldersFrom(folders[0] ?? sep).find((above) => folders.every((one) => holds(above, one))) ?? sep;
  const isOneFolder = paths.length === 1 && paths[0] === common;
  const root = foldersFrom(common).find(isCheckout) ?? workingRoot(common, isOneFolder) ?? common;
  // A folder that the repository leaves out, as it does a package, is a project of its own.
  const outer = new Repository(root);
  return isOneFolder && outer.ignores(outer.nameOf(common)) ? common : root;
}

/** Outside a checkout, paths are mostly typed at the top of their project. One folder may also be the project itself. */
function workingRoot(common: string, isOneFolder: boolean): string | undefined {
  const cwd = process.cwd();
  return holds(cwd, common) && (!isOneFolder || existsSync(join(cwd, "README.md"))) ? cwd : undefined;
}

export const holds = (folder: string, path: string): boolean => join(path, sep).startsWith(join(folder, sep));
