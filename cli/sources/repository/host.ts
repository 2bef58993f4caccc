// Answers a repository's URLs from its files, as GitHub would.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Incoming, Transport } from "../../../worker/crawl/http/transport.ts";
import { isReadme, nameIn, pathFor, SHOWS_SOURCE } from "../../../worker/crawl/parse/markdown/addresses.ts";
import { readMarkdown } from "../../../worker/crawl/parse/markdown/reader.ts";
import { addReader } from "../../../worker/crawl/parse/read-page.ts";
import { decodeFile } from "../../../worker/model/decode.ts";
import { MARKDOWN_TYPE } from "../../../worker/model/store/page-types.ts";
import { withoutFragment } from "../../../worker/model/url/anchors.ts";
import { afterHost, isInScope, type Scope, withoutQuery } from "../../../worker/model/url/scope.ts";
import { urlKey } from "../../../worker/model/url/url-key.ts";
import { isCheckout, isMarkdownFile } from "../folder/file-names.ts";
import { baseOf } from "../folder/folder.ts";
import { answer, fileAnswer, typeOf } from "../folder/folder-transport.ts";
import { type Found, orNothing, type Repository } from "./repository.ts";

const UNKNOWN = { kind: "skipped", why: "scope" } as const;
/** GitHub shows the source of these, so they are not read for links or anchors. */
const SHOWN_AS_TEXT = /html|css|^$/;
/** The parser's tokens for a table take 200 times its size. */
const MOST_BYTES = 4_000_000;
/** A folder without a README, which has no anchors. */
const FOLDER_TYPE = "inode/directory";
/** GitHub shows the first README that these have as the root's. */
const TOP_FOLDERS = [".github", "", "docs"];
const USUAL_BRANCH = /^\.\.\/(main|master)\//;

addReader(MARKDOWN_TYPE, { read: readMarkdown, mostBytes: MOST_BYTES });
addReader(FOLDER_TYPE, { read: () => ({ page: { content: { anchors: [] }, links: [] } }) });

export class RepositoryHost {
  /** Ends with a slash. */
  readonly base: string;
  readonly scope: Scope;
  /** The paths of the Markdown files that were read, and are in none of the encodings for that. */
  readonly misread = new Set<string>();
  readonly #repository: Repository;
  readonly #pages: ReadonlySet<string>;

  /** `pages` are the Markdown files whose links are checked. */
  constructor(repository: Repository, base: string, pages: string[]) {
    ({ base: this.base, scope: this.scope } = baseOf(base));
    this.#repository = repository;
    this.#pages = new Set(pages);
  }

  urlOf(name: string): string {
    return new URL(this.base + pathFor(name)).href;
  }

  /** What a URL asks for, whether or not it is there. Nothing if the URL lies elsewhere. */
  nameOf(url: string): string | undefined {
    if (!isInScope(this.scope, url)) return undefined;
    return nameIn(withoutQuery(withoutFragment(afterHost(url))).slice(this.scope.prefix.length + 1));
  }

  /** Leaves the URLs outside the repository to the network. */
  transport(network: Transport): Transport {
    return async (request) => {
      const name = this.nameOf(request.url);
      if (name === undefined) return network(request);
      if (name.startsWith("../")) return this.#mayExistAbove(name) ? UNKNOWN : answer(404);
      const found = this.#repository.find(name);
      if (!found || (found.kind === "folder" && this.#repository.isEmpty(found))) return answer(404);
      if (found.kind === "opaque") return name.replace(/\/$/, "") === found.name ? answer(200) : UNKNOWN;
      return this.#answer(request.url, found.kind === "folder" ? this.#readmeIn(found) : found);
    };
  }

  #answer(url: string, file: Found | undefined): Incoming {
    if (!file) return answer(200, { "content-type": FOLDER_TYPE });
    if (file.kind === "opaque") return answer(200);
    if (!isMarkdownFile(file.name) || SHOWS_SOURCE.test(url)) {
      const type = typeOf(file.name);
      return fileAnswer(file.path, { "content-type": SHOWN_AS_TEXT.test(type) ? "text/plain" : type });
    }
    // A file is read once, at the address from which its links start.
    const location = this.urlOf(file.name);
    if (urlKey(location) !== urlKey(url)) return answer(302, { location });
    const link = this.#pages.has(file.name) ? `<${this.base}>; rel=index` : undefined;
    return fileAnswer(file.path, { "content-type": MARKDOWN_TYPE, link }, (path) => {
      const bytes = readFileSync(path);
      if (isMisread(bytes)) this.misread.add(path);
      return bytes;
    });
  }

  #readmeIn(folder: Found): Found | undefined {
    const find = (name: string): Found | [] => this.#repository.find(name) ?? [];
    for (const place of folder.name ? [folder] : TOP_FOLDERS.flatMap(find)) {
      const names = place.kind === "folder" ? this.#repository.entriesOf(place).filter(isReadme) : [];
      const readmes = names.flatMap(find).filter(({ kind }) => kind !== "folder");
      if (readmes.length > 0) return readmes.find(({ name }) => isMarkdownFile(name)) ?? readmes[0];
    }
    return undefined;
  }

  /**
   * On GitHub, one step above the root lie the other branches, and two steps above it pages such as `issues`.
   * Those cannot be checked here, but a link that has merely too many `../` can.
   */
  #mayExistAbove(name: string): boolean {
    const { root } = this.#repository;
    if (USUAL_BRANCH.test(name) || (!isCheckout(root) && existsSync(join(root, name)))) return true;
    const rest = name.replace(/^(\.\.\/)+/, "");
    return name.startsWith("../../") && this.#repository.find(rest)?.kind !== "file";
  }
}

/** UTF-16 without its byte order mark may pass for UTF-8, but for its zeros. A larger file is reported as cut off. */
function isMisread(bytes: Uint8Array): boolean {
  return bytes.length <= MOST_BYTES && (orNothing(() => decodeFile(bytes).includes("\0")) ?? true);
}
