// A repository's files as GitHub would have them. Folders are read as they are asked for, so that checking one file is quick.

import { execFileSync } from "node:child_process";
import { type Dirent, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { decode } from "../../../worker/model/decode.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { isMarkdownFile } from "../folder/file-names.ts";
import { Ignored } from "./ignored.ts";

export interface Found {
  /** `opaque` is there, but what it holds is not: a submodule that is not checked out, or a link that leads outside. */
  kind: "file" | "folder" | "opaque";
  /** From the root, with `/` between folders, and after any symbolic link. */
  name: string;
  path: string;
}

interface Listing {
  /** By their names with composed accents. */
  entries: Map<string, Dirent>;
  ignored: Ignored;
}

const SUBMODULE_PATH = /^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]+)/gm;

const inFolder = (folder: string, entry: string): string => (folder ? `${folder}/${entry}` : entry);

export class Repository {
  readonly root: string;
  /** What was asked for and lies on the disk, but is not there for anyone else. */
  readonly leftOut = new Set<string>();
  readonly #named = new Set<string>();
  readonly #listings = new Map<string, Listing>();
  readonly #found = new Map<string, Found | undefined>();
  readonly #submodules = new Set<string>();
  #tracked: Set<string> | undefined;

  /** The paths that the user `named` are there, whatever .gitignore says. */
  constructor(root: string, named: string[] = []) {
    this.root = realpathSync(root);
    for (const path of named) addWithFolders(this.#named, this.nameOf(path));
  }

  /** Of a path without symbolic links. */
  nameOf(path: string): string {
    return relative(this.root, path).replaceAll(sep, "/").normalize();
  }

  /** Only what a folder lists is found, so letter case counts on any file system, and no name leads out of the root. */
  find(name: string): Found | undefined {
    if (!this.#found.has(name)) this.#found.set(name, this.#walkTo(name, false));
    return this.#found.get(name);
  }

  findInAnyCase(name: string): Found | undefined {
    return this.#walkTo(name, true);
  }

  #walkTo(name: string, inAnyCase: boolean): Found | undefined {
    let found: Found | undefined = { kind: "folder", name: "", path: this.root };
    for (const segment of name.split("/").filter(Boolean)) {
      if (found?.kind !== "folder") return found?.kind === "opaque" ? found : undefined;
      const known = this.#found.get(inFolder(found.name, segment));
      found = known ?? this.#child(found, segment, inAnyCase);
    }
    return found;
  }

  /** The names in a folder that may be found. */
  entriesOf(folder: Found): string[] {
    return [...this.#listingOf(folder).entries.keys()].map((entry) => inFolder(folder.name, entry));
  }

  /** The files in and below a folder, less symbolic links and the files of other repositories. */
  *filesIn(name: string): Generator<string> {
    const found = this.find(name);
    if (found?.kind === "file") yield found.name;
    if (found?.kind !== "folder") return;
    const { entries, ignored } = this.#listingOf(found);
    for (const [key, entry] of entries) {
      const child = inFolder(found.name, key);
      if (entry.isFile() && key !== ".git" && !ignored.has(child)) yield child;
      if (entry.isDirectory() && key !== ".git" && !ignored.has(`${child}/`) && !this.#isRepository(child))
        yield* this.filesIn(child);
    }
  }

  /** Git keeps no folder without a file. */
  isEmpty(folder: Found): boolean {
    if (!this.filesIn(folder.name).next().done) return false;
    // That has left out links, submodules, and what was committed in spite of .gitignore.
    return this.entriesOf(folder).every((name) => {
      const found = this.find(name);
      return !found || (found.kind === "folder" && found.name === name && this.isEmpty(found));
    });
  }

  /** None if a folder cannot be read, which must not end a check that does not need it. */
  allFiles(): string[] {
    return orNothing(() => [...this.filesIn("")]) ?? [];
  }

  markdownIn(name: string): string[] {
    return [...this.filesIn(name)].filter(isMarkdownFile);
  }

  /** Whether .gitignore leaves out a folder, or one above it. */
  ignores(folder: string): boolean {
    return folder !== "" && this.find(folder) === undefined;
  }

  #child(folder: Found, segment: string, inAnyCase: boolean): Found | undefined {
    const { entries, ignored } = this.#listingOf(folder);
    const isAlike = (key: string): boolean => key.toLowerCase() === segment.toLowerCase();
    const key = inAnyCase && !entries.has(segment) ? [...entries.keys()].find(isAlike) : segment;
    const entry = key === undefined || key === ".git" ? undefined : entries.get(key);
    if (!entry) return undefined;

    const name = inFolder(folder.name, entry.name.normalize());
    const path = join(folder.path, entry.name);
    if (
      !this.#listings.has(name) &&
      ignored.has(entry.isDirectory() ? `${name}/` : name) &&
      !this.#isKept(name)
    ) {
      this.leftOut.add(path);
      return undefined;
    }
    if (entry.isSymbolicLink()) return this.#behind(path) ?? { kind: "opaque", name, path };
    if (!entry.isDirectory()) return { kind: entry.isFile() ? "file" : "opaque", name, path };
    const found: Found = { kind: "folder", name, path };
    const isBare = this.#listingOf(found, ignored).entries.size === 0;
    return isBare && this.#submodules.has(name) ? { ...found, kind: "opaque" } : found;
  }

  #behind(link: string): Found | undefined {
    const path = orNothing(() => realpathSync(link));
    return path && (path + sep).startsWith(join(this.root, sep)) ? this.find(this.nameOf(path)) : undefined;
  }

  #isRepository(name: string): boolean {
    return this.find(name)?.kind === "folder" && this.#listings.get(name)?.entries.has(".git") === true;
  }

  /** A file that was committed in spite of .gitignore is on GitHub like any other. */
  #isKept(name: string): boolean {
    if (this.#named.has(name)) return true;
    this.#tracked ??= trackedIn(this.root);
    return this.#tracked.has(name);
  }

  #listingOf({ name, path }: Found, outer = new Ignored()): Listing {
    const known = this.#listings.get(name);
    if (known) return known;
    try {
      const listed = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
      const entries = new Map(listed.map((entry) => [entry.name.normalize(), entry]));
      const textOf = (file: string): string =>
        entries.get(file)?.isFile() ? decode(readFileSync(join(path, file)), "plain").text : "";
      for (const [, submodule = ""] of textOf(".gitmodules").matchAll(SUBMODULE_PATH))
        this.#submodules.add(inFolder(name, submodule.trim().normalize()));
      const listing = { entries, ignored: outer.inside(name && `${name}/`, textOf(".gitignore")) };
      this.#listings.set(name, listing);
      return listing;
    } catch (error) {
      throw new Refusal(400, `Cannot read ${path}: ${(error as Error).message}`);
    }
  }
}

/** Empty where there is no git, or no repository. */
function trackedIn(root: string): Set<string> {
  // A repository's own settings may name a program to run as its `fsmonitor`.
  const command = [
    "-c",
    "core.fsmonitor=false",
    "ls-files",
    "-z",
    "--cached",
    "--ignored",
    "--exclude-standard",
  ];
  const listed = orNothing(() =>
    execFileSync("git", command, { cwd: root, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity }),
  );
  const names = new Set<string>();
  for (const name of listed?.split("\0") ?? []) addWithFolders(names, name.normalize());
  return names;
}

function addWithFolders(names: Set<string>, name: string): void {
  for (let end = name.length; end > 0; end = name.lastIndexOf("/", end - 1)) names.add(name.slice(0, end));
}

export function orNothing<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
