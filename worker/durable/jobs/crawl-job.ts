import { FORMATS, type FormatName } from "../../model/exports/formats.ts";
import type { Job } from "../../model/job.ts";
import { type Attempt, attempt } from "../attempt.ts";
import type { Listing } from "../listing.ts";
import { textStream } from "../text-stream.ts";
import { DurableCrawl } from "./durable-crawl.ts";
import { type FindingQuery, type ListedFinding, listFindings } from "./finding-list.ts";
import { jobIndex } from "./job-index.ts";
import { listPages, type PageQuery, type PageRow } from "./page-list.ts";

/** One for each job: a durable crawl, and the ways to read it. */
export class CrawlJob extends DurableCrawl {
  protected override async changed(id: string, job: Job | undefined): Promise<void> {
    if (!job) await jobIndex(this.env).forget(id);
  }

  graph(format: FormatName): Promise<Attempt<ReadableStream<Uint8Array>>> {
    return attempt(async () => textStream(FORMATS[format].write(await this.held.report.view())));
  }

  pages(query: PageQuery): Promise<Attempt<Listing<PageRow>>> {
    return attempt(() => listPages(this.held.sql, query));
  }

  findings(query: FindingQuery): Promise<Attempt<Listing<ListedFinding>>> {
    return attempt(() => this.held.report.withFindings(() => listFindings(this.held.sql, query)));
  }
}
