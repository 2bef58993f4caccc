import { relative, sep } from "node:path";

/** A file as editors and CI know it: from the working directory, or another `folder`, and with forward slashes. */
export function relativePath(path: string, folder = "."): string {
  return relative(folder, path).replaceAll(sep, "/");
}
