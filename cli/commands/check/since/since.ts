// `--since`: the same check of a git revision makes a baseline for this one.

import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Options } from "../../../../worker/crawl/options/options.ts";
import { compareWithBaseline, EMPTY_BASELINE } from "../../../../worker/model/changes/baseline.ts";
import { type CheckedSite, type KnownFault, portable } from "../../../../worker/model/changes/known-fault.ts";
import { followMoves } from "../../../../worker/model/changes/moved-faults.ts";
import { commonest } from "../../../../worker/model/lists.ts";
import { Refusal } from "../../../../worker/model/problem.ts";
import { type CheckReport, checkReportOf } from "../../../../worker/model/reports/check/report.ts";
import type { FolderFlags } from "../../../options/folder-flags.ts";
import { type SpellingFlags, spellingAnalysers } from "../../../options/spelling.ts";
import type { CommandSource } from "../../../sources/command-source.ts";
import { isHtmlFile, isMarkdownFile, kindOnDisk } from "../../../sources/folder/file-names.ts";
import { runInTerminal } from "../../../sources/run.ts";
import { sourceAt } from "../../../sources/source-at.ts";
import { answeredBy } from "./answered.ts";
import { Revision } from "./revision.ts";

type Flags = FolderFlags & SpellingFlags;

export class Since {
  readonly #name: string;
  readonly #revision: Revision;
  readonly #source: CommandSource;
  /** The targets, from the repository's root. */
  readonly #paths: string[];

  /** Refuses before any crawl what cannot be compared. */
  constructor(name: string, targets: string[], source: CommandSource) {
    const [first] = targets;
    if (first === undefined || !source.readAs)
      throw new Refusal(400, "--since needs files or a folder that git tracks. Use --baseline FILE instead.");
    this.#name = name;
    this.#source = source;
    this.#revision = new Revision(name, realpathSync(first));
    this.#paths = targets.map((target) => relative(this.#revision.root, realpathSync(target)) || ".");
    for (const [at, path] of this.#paths.entries()) {
      if (this.#isBuilt(path)) {
        const advice = "Check the Markdown that it is made from, or use --baseline FILE.";
        throw new Refusal(
          400,
          `git does not track the pages of ${targets[at]}, so no revision has them. ${advice}`,
        );
      }
    }
  }

  /** A new page beside tracked ones, or new Markdown, is only not yet committed. */
  #isBuilt(path: string): boolean {
    if (path !== "." && this.#revision.ignores(path)) return true;
    if (this.#source.readAs === "markdown") return false;
    const folder = kindOnDisk(join(this.#revision.root, path)) === "file" ? dirname(path) : path;
    return !this.#revision.trackedIn(folder).some(isHtmlFile);
  }

  /** Leaves in a report only the faults that the revision does not have. */
  async narrow(report: CheckReport, options: Options, flags: Flags): Promise<CheckReport> {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "sitelume-since-")));
    try {
      this.#revision.writeTo(folder);
      const faults = await this.#faultsIn(folder, report, options, flags);
      const known = { ...EMPTY_BASELINE, prefix: report.home?.prefix ?? "", faults };
      const { findings, baseline } = compareWithBaseline(known, report, () => false);
      // The revision's outside links were not asked for themselves, so none is known to have been dead.
      const fixed = baseline.fixed.filter(({ target }) => target.startsWith("/"));
      return { ...report, findings, baseline: { ...baseline, fixed }, since: this.#name };
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  async #faultsIn(folder: string, today: CheckReport, options: Options, flags: Flags): Promise<KnownFault[]> {
    const renames = this.#revision.renames(folder);
    const source = await this.#sourceIn(folder, renames, flags);
    if (!source || !today.view.crawl) return [];
    const { view } = await runInTerminal(
      answeredBy(today.view.crawl, source),
      { ...options, pageCache: undefined },
      await spellingAnalysers(flags, options),
      { skipsMenus: true },
    );
    const earlier = checkReportOf(view, { strict: false, failOn: today.failOn });

    const before = addressesByName(earlier, source, folder);
    const now = addressesByName(today, this.#source, this.#revision.root);
    const moves = new Map<string, string>();
    for (const [from, to] of renames) {
      const [was, is] = [before.get(from.normalize()), now.get(to.normalize())];
      if (was && is) moves.set(was, is);
    }
    return followMoves(faultsOf(earlier), faultsOf(today), moves);
  }

  /** The targets as the revision has them, with what was moved into them since. Nothing if it has no page of them. */
  async #sourceIn(
    folder: string,
    renames: Map<string, string>,
    flags: Flags,
  ): Promise<CommandSource | undefined> {
    const { readAs } = this.#source;
    const named = new Set(this.#paths.map((path) => path.replaceAll(sep, "/")));
    const isNamed = (name: string): boolean => named.has(name) || (name !== "." && isNamed(dirname(name)));
    const isPage = readAs === "markdown" ? isMarkdownFile : isHtmlFile;
    const movedIn = [...renames].filter(([from, to]) => isNamed(to) && !isNamed(from) && isPage(from));
    const [site = ""] = named;
    const former = readAs === "markdown" ? movedIn.map(([from]) => from) : formerNamesOf(site, movedIn);
    const targets = [...named, ...former].map((path) => join(folder, path)).filter(existsSync);
    if (targets.length === 0) return undefined;
    try {
      return await sourceAt(readAs === "markdown" ? targets : targets.slice(0, 1), { ...flags, readAs });
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }
}

/** The name that a site's folder, or its one page, had before these files were moved to it. */
function formerNamesOf(site: string, movedIn: [from: string, to: string][]): string[] {
  const names = movedIn.flatMap(([from, to]) => {
    const rest = to.slice(site.length);
    return `/${from}`.endsWith(rest) ? from.slice(0, Math.max(0, from.length - rest.length)) || "." : [];
  });
  return names.length > 0 ? [commonest(names)] : [];
}

function faultsOf(site: CheckedSite): KnownFault[] {
  return compareWithBaseline(EMPTY_BASELINE, site, () => true).next.faults;
}

/** By each file's name from the root: its path in the site. */
function addressesByName(site: CheckedSite, { pathOf }: CommandSource, root: string): Map<string, string> {
  const addresses = new Map<string, string>();
  for (const { url } of site.answers.values()) {
    const path = url.includes("?") ? undefined : pathOf?.(url);
    const name = path && relative(root, resolve(path)).replaceAll(sep, "/").normalize();
    if (name && !addresses.has(name)) addresses.set(name, portable(url, site));
  }
  return addresses;
}
