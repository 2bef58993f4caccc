import type { Options } from "../../worker/crawl/options/options.ts";
import type { Source } from "../../worker/crawl/sources/source.ts";
import type { GraphView } from "../../worker/model/graph/graph.ts";
import type { Finding } from "../../worker/model/rules/finding.ts";
import type { CrawlData } from "../../worker/model/store/crawl-data.ts";
import type { Scope } from "../../worker/model/url/scope.ts";

/** A source that the user named, with what only the command line knows of it. */
export interface CommandSource extends Source {
  /** For a list, which has no scope: the site that its URLs belong to, if one was named. */
  home?: Scope;
  /** What was left out before the crawl. */
  notes?: string[];
  /** Gives findings the names of their files. */
  withFiles?(view: GraphView, data: CrawlData, options: Options): Finding[];
}
