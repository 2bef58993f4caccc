import * as fs from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { markdownFile, pagesWithText } from "../../../worker/model/exports/markdown.ts";
import type { GraphView } from "../../../worker/model/graph/graph.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { writeFailure } from "../../io/output-file.ts";
import { warnOfInterruption, wasInterrupted } from "../../io/terminal.ts";
import { pagePaths } from "./page-paths.ts";

/** Whether `-o` means a folder: one that is there, or a new name that ends in a slash or has no extension. */
export function namesFolder(output: string): boolean {
  if (output === "-") return false;
  if (/[\\/]$/.test(output)) return true;
  return fs.existsSync(output) ? fs.statSync(output).isDirectory() : extname(output) === "";
}

/** Writes a file for each page. A folder that cannot be written is refused at once, so that no crawl is lost. */
export function markdownFolder(folder: string): (view: GraphView) => void {
  assertWritable(folder);
  return (view) => {
    const pages = pagesWithText(view);
    const pathOf = pagePaths(view.header.url);
    try {
      fs.mkdirSync(folder, { recursive: true });
      for (const page of pages) writeInside(folder, pathOf(page.url), markdownFile(page));
    } catch (error) {
      throw writeFailure(folder, error);
    }
    if (wasInterrupted()) warnOfInterruption(`only the pages so far were written to ${folder}.`);
  };
}

function assertWritable(folder: string): void {
  let nearest = resolve(folder);
  while (!fs.existsSync(nearest)) nearest = dirname(nearest);
  try {
    if (!fs.statSync(nearest).isDirectory()) throw new Error(`${nearest} is not a folder`);
    fs.accessSync(nearest, fs.constants.W_OK);
  } catch (error) {
    throw new Refusal(400, `Cannot write ${folder}: ${(error as Error).message}`);
  }
}

/** A symbolic link in the folder is never followed, since the site would choose what is written behind it. */
function writeInside(folder: string, names: string[], content: string): void {
  let path = folder;
  for (const [at, name] of names.entries()) {
    path = join(path, name);
    const found = fs.lstatSync(path, { throwIfNoEntry: false });
    if (found?.isSymbolicLink()) throw new Refusal(500, `Cannot write ${path}: it is a symbolic link.`);
    if (!found && at < names.length - 1) fs.mkdirSync(path);
  }
  fs.writeFileSync(path, content);
}
