import { statSync } from "node:fs";

const INDEXES = ["index.html", "index.htm"];

export const isHtmlFile = (name: string): boolean => /\.x?html?$/i.test(name);
export const isMarkdownFile = (name: string): boolean => /\.(mdx?|markdown)$/i.test(name);

/** The files that a static host tries for a name, in order. */
export function candidatesFor(name: string): string[] {
  if (name === "" || name.endsWith("/")) return INDEXES.map((index) => name + index);
  return [name, `${name}.html`, ...candidatesFor(`${name}/`)];
}

export function kindOnDisk(path: string): "folder" | "file" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}
