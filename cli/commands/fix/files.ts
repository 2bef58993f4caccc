// From edits to changed files, and from those to a patch or to the disk.

import { readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { formatPatch, structuredPatch } from "diff";
import { groupBy } from "../../../worker/model/lists.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { OutputFile } from "../../io/output-file.ts";
import { foldersFrom, kindOnDisk } from "../../sources/folder/file-names.ts";
import { holds } from "../../sources/repository/targets.ts";
import type { LinkingFile } from "../../tracing/linking-file.ts";
import { type Edit, patched } from "./patched.ts";

export interface ChangedFile {
  file: LinkingFile;
  bytes: Buffer;
  links: number;
}

/** The folders whose files may be changed: those that the user named, and those of the files that were named. */
export class EditableFolders {
  readonly #typed: string[];
  readonly #roots: string[];

  constructor(paths: string[]) {
    this.#typed = paths.map((path) => (kindOnDisk(path) === "folder" ? path : dirname(path)));
    this.#roots = this.#typed.map((folder) => realpathSync(folder));
  }

  /** No symbolic link may lie between the folder and the file. What one leads to inside is mended by its own name. */
  readonly holds = (file: string): boolean => {
    if (kindOnDisk(file) !== "file") return false;
    const real = realpathSync(file);
    return this.#roots.some((root, at) => {
      const isDirect = real === resolve(file) || real === join(root, relative(this.#typed[at] ?? root, file));
      return isDirect && holds(root, real);
    });
  };

  /** Where a patch is applied. git takes no path that leads out of that folder. */
  get top(): string {
    const holdsAll = (folder: string): boolean => this.#roots.every((root) => holds(folder, root));
    return [process.cwd(), ...foldersFrom(this.#roots[0] ?? sep)].find(holdsAll) ?? sep;
  }
}

export function changedFiles(edits: Edit[]): ChangedFile[] {
  const byFile = [...groupBy(edits, ({ spelling }) => spelling.file)];
  return byFile
    .sort(([a], [b]) => (a.path < b.path ? -1 : 1))
    .map(([file, own]) => {
      const bytes = patched(file, own);
      if (!bytes) throw new Refusal(500, `The links of ${file.path} cannot be changed in ${file.encoding}.`);
      return { file, bytes, links: own.length };
    });
}

/** git compares bytes, so each byte is one character here, whatever the file's encoding. */
export function patchOf({ file, bytes }: ChangedFile, top: string): Buffer {
  const name = relative(top, realpathSync(file.path)).replaceAll(sep, "/");
  const [before, after] = [file.bytes.toString("latin1"), bytes.toString("latin1")];
  const patch = structuredPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, {
    context: 3,
  });
  return Buffer.from(formatPatch(patch, HEADERS), "latin1");
}

/** With a `diff --git` line, git would take the paths from the repository's root and not from the working directory. */
const HEADERS = { includeIndex: false, includeUnderline: false, includeFileHeaders: true };

/** Returns false, and writes nothing, if the file is no longer what it was when it was read. */
export async function replaceFile({ file, bytes }: ChangedFile, folders: EditableFolders): Promise<boolean> {
  if (!folders.holds(file.path) || !readFileSync(file.path).equals(file.bytes)) return false;
  await new OutputFile(file.path).write([bytes]);
  return true;
}
