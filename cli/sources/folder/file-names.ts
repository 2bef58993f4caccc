import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { MARKDOWN_ENDING } from "../../../worker/model/url/href.ts";

const INDEXES = ["index.html", "index.htm"];

export const isHtmlFile = (name: string): boolean => /\.x?html?$/i.test(name);
export const isMarkdownFile = (name: string): boolean => MARKDOWN_ENDING.test(name);

/** The files that a static host tries for a name, in order. */
export function candidatesFor(name: string): string[] {
  if (name === "" || name.endsWith("/")) return INDEXES.map((index) => name + index);
  return [name, `${name}.html`, ...candidatesFor(`${name}/`)];
}

/** A folder, and each one above it. */
export function foldersFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersFrom(dirname(folder))];
}

export const isCheckout = (folder: string): boolean => existsSync(join(folder, ".git"));

export function kindOnDisk(path: string): "folder" | "file" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}
