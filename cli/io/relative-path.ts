import { relative, sep } from "node:path";

/** A file as editors and CI know it: from the working directory, with forward slashes. */
export function relativePath(path: string): string {
  return relative(".", path).replaceAll(sep, "/");
}
