import type { Options } from "../../worker/crawl/options/options.ts";
import type { Source } from "../../worker/crawl/sources/source.ts";
import type { Setup } from "../../worker/crawl/visit/session.ts";
import type { GraphView } from "../../worker/model/graph/graph.ts";
import type { Finding } from "../../worker/model/rules/finding.ts";
import type { SiteFiles } from "../../worker/model/rules/rule.ts";
import type { CrawlData } from "../../worker/model/store/crawl-data.ts";
import type { Scope } from "../../worker/model/url/scope.ts";
import type { FolderFlags } from "../options/folder-flags.ts";

/** A source that the user named, with what only the command line knows of it. */
export interface CommandSource extends Source {
  /** For a list, which has no scope: the site that its URLs belong to, if one was named. */
  home?: Scope;
  /** How a folder is read. */
  readAs?: FolderFlags["readAs"];
  /** How the source is read, and what was left out. */
  notes?: string[];
  /** What the rules may ask of a folder. */
  files?(data: CrawlData, options: Options): SiteFiles;
  /** The path of the file that a finding's URL, or a place's, stands for. */
  pathOf?(url: string): string | undefined;
  /** Adds to the findings what the source knows beyond the crawl. */
  review?(view: GraphView, setup: Setup): Promise<Review>;
}

export interface Review {
  findings: Finding[];
  notes: string[];
}
