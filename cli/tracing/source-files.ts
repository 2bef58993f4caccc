import { posix } from "node:path";
import { declaredTitle } from "../../worker/crawl/parse/markdown/source.ts";
import { Refusal } from "../../worker/model/problem.ts";
import { namesHost, partsOf } from "../../worker/model/url/href.ts";
import { percentDecoded } from "../../worker/model/url/parse-url.ts";
import { noteDocument } from "../io/file-uses.ts";
import { relativePath } from "../io/relative-path.ts";
import { kindOnDisk } from "../sources/folder/file-names.ts";
import { repositoryOf } from "../sources/repository/targets.ts";
import { LinkingFile } from "./linking-file.ts";
import { lastNameIn } from "./names.ts";

const ADDRESSES = /^(?:slug|permalink|url|path|route|id)["']? ?[:=] *["']?([^\s"']+)/gim;

/** A Markdown file from which a page may have been made. */
export class SourceFile extends LinkingFile {
  readonly titles: string[];
  /** What the last part of its page's address may be. */
  readonly names: Set<string>;

  /** `name` is its path inside the folder of sources. */
  constructor(path: string, name: string) {
    super(relativePath(path));
    const { frontMatter = "", headings = [] } = this.outline ?? {};
    this.titles = [declaredTitle(frontMatter), headings[0]?.text].filter((title) => title !== undefined);
    const declared = Array.from(frontMatter.matchAll(ADDRESSES), ([, address = ""]) => address);
    this.names = new Set([name, this.path, ...declared].map(lastNameIn));
  }
}

/** The Markdown in the folders that `--sources` names, by its paths from the working directory. */
export function readSources(folders: string[]): Map<string, SourceFile> {
  const files = folders.flatMap((folder) => {
    if (kindOnDisk(folder) !== "folder") throw new Refusal(400, `--sources: there is no folder ${folder}.`);
    const {
      repository,
      names: [top = ""],
    } = repositoryOf([folder]);
    const names = repository.markdownIn(top);
    if (names.length === 0) throw new Refusal(400, `--sources: ${folder} holds no Markdown file.`);
    return names.map((name) => new SourceFile(repository.find(name)?.path ?? name, name.slice(top.length)));
  });
  for (const { path } of files) noteDocument(path);
  return new Map(files.map((file) => [file.path, file]));
}

/** The path that a link names if it is read as a way from one file to another. */
export function pathNamedBy(href: string, { path: from }: LinkingFile): string | undefined {
  if (namesHost(href)) return undefined;
  const path = percentDecoded(partsOf(href).path);
  if (path === "") return from;
  return path.startsWith("/") ? path : posix.join(posix.dirname(from), path);
}
