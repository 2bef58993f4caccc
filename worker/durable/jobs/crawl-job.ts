import { FORMATS, type FormatName } from "../../model/exports/formats.ts";
import type { Job } from "../../model/jobs/job.ts";
import type { FoldedMap, PageReport, PageRow } from "../../model/jobs/job-map.ts";
import { Refusal } from "../../model/problem.ts";
import type { Referrer } from "../../model/rules/finding.ts";
import { type Attempt, attempt } from "../attempt.ts";
import { inSteps } from "../in-steps.ts";
import type { Listing, Paging } from "../listing.ts";
import { textStream } from "../text-stream.ts";
import { jobIndex } from "./job-index.ts";
import { DurableCrawl } from "./job-runner.ts";
import { foldingMap } from "./map/folded-map.ts";
import { JobSections } from "./map/sections.ts";
import { type FindingQuery, type ListedFinding, listFindings } from "./results/finding-list.ts";
import { findingReferrers, findPage, reportingOn } from "./results/page-report.ts";
import { listPages, type PageListQuery } from "./store/page-list.ts";

/** One for each job: a durable crawl, and the ways to read it. */
export class CrawlJob extends DurableCrawl {
  #sections: JobSections | undefined;

  protected override async changed(id: string, job: Job | undefined): Promise<void> {
    if (!job) await jobIndex(this.env).forget(id);
  }

  graph(format: FormatName): Promise<Attempt<ReadableStream<Uint8Array>>> {
    return attempt(async () => textStream(FORMATS[format].write(await this.held.report.view())));
  }

  pages(query: PageListQuery): Promise<Attempt<Listing<PageRow>>> {
    return attempt(() => listPages(this.held.sql, query));
  }

  map(open: number[]): Promise<Attempt<FoldedMap>> {
    return attempt(async () => {
      const { sql, store } = this.held;
      if (!store.start) throw new Refusal(409, "The job has no pages yet. Its state says why.");
      const { version, url, startedAt, scope, options } = store.start;
      const { ms, pending, stop = "cancelled" } = this.job;
      const header = { version, url, startedAt, ms, stop, pending, scope, options };
      this.#sections ??= new JobSections(sql, store);
      return inSteps(foldingMap(sql, header, await this.#sections.tree(), open));
    });
  }

  page(url: string): Promise<Attempt<PageReport>> {
    return attempt(() => {
      const { sql, store } = this.held;
      return inSteps(reportingOn(sql, store, findPage(store, url)));
    });
  }

  referrers({ url, ...paging }: Paging & { url: string }): Promise<Attempt<Listing<Referrer>>> {
    return attempt(() => {
      const { store } = this.held;
      return inSteps(findingReferrers(store.snapshot(), findPage(store, url), paging));
    });
  }

  findings(query: FindingQuery): Promise<Attempt<Listing<ListedFinding>>> {
    return attempt(() => this.held.report.withFindings(() => listFindings(this.held.sql, query)));
  }
}
