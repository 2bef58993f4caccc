import { openSite } from "../../crawl/sources/open.ts";
import type { Job } from "../../model/jobs/job.ts";
import type { PageReport, PageRow, PageText } from "../../model/jobs/job-map.ts";
import type { Question } from "../../model/questions/question.ts";
import { type DatedReply, replyTo, replyWithText } from "../../model/questions/reply.ts";
import type { Referrer } from "../../model/rules/finding.ts";
import { DAY_MS } from "../../model/time.ts";
import { inSteps } from "../in-steps.ts";
import type { Listing, Paging } from "../listing.ts";
import { type Remote, remote } from "../rpc.ts";
import { settingsOf } from "../settings.ts";
import { jobIndex } from "./job-index.ts";
import { JobObject } from "./job-object.ts";
import type { JobRequest } from "./job-record.ts";
import { type JobPlan, JobRunner } from "./job-runner.ts";
import { prepareUpgrade } from "./job-secrets.ts";
import { type JobFindingsQuery, type ListedFinding, listJobFindings } from "./results/finding-list.ts";
import { findPage, listReferrers, reportOnPage, textOfPage } from "./results/page-report.ts";
import { listPages, type PageListQuery } from "./store/page-list.ts";

export function crawlJob(env: Env, id: string): Remote<CrawlJob> {
  return remote(env.JOB, id);
}

function crawlPlan(env: Env): JobPlan {
  return {
    lifetimeMs: settingsOf(env).SITELUME_JOB_DAYS * DAY_MS,

    open: async ({ store, record }, session) => void (await openSite(store, session, record.target)),
    conclude: ({ results }) => results.withFindings(() => {}),
    removed: (id) => jobIndex(env).forget(id),
  };
}

/** There is one of these for each job. It runs the crawl, and answers questions about what that found. */
export class CrawlJob extends JobObject {
  protected readonly runner: JobRunner;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    prepareUpgrade(ctx.storage.sql);
    this.runner = new JobRunner(ctx.storage, env, crawlPlan(env));
    if (!this.runner.exists) return;
    const job = this.runner.stored;
    void ctx.blockConcurrencyWhile(async () => {
      job.record = await job.secrets.upgrade(job.record);
    });
  }

  create(request: JobRequest): Promise<Job> {
    return this.runner.create(request);
  }

  status(): Promise<Job> {
    return this.runner.status();
  }

  control(action: "pause" | "resume" | "cancel"): Promise<Job> {
    return this.runner[action]();
  }

  remove(): Promise<void> {
    return this.runner.remove();
  }

  pages(query: PageListQuery): Listing<PageRow> {
    return listPages(this.runner.saved.sql, query);
  }

  page(url: string): Promise<PageReport> {
    const { sql, store } = this.runner.saved;
    return inSteps(reportOnPage(sql, store, findPage(store, url)));
  }

  text(url: string): PageText {
    const { store } = this.runner.stored;
    return textOfPage(store, findPage(store, url));
  }

  referrers({ url, ...paging }: Paging & { url: string }): Promise<Listing<Referrer>> {
    const { store } = this.runner.stored;
    return inSteps(listReferrers(store.snapshot(), findPage(store, url), paging));
  }

  async reply(question: Question): Promise<DatedReply> {
    const { store, results } = this.runner.stored;
    if (question.kind === "text") return replyWithText(store, question);
    const [run, view] = await Promise.all([results.run(), results.view()]);
    return inSteps(replyTo({ run, view }, question));
  }

  findings(query: JobFindingsQuery): Promise<Listing<ListedFinding>> {
    const { sql, results } = this.runner.stored;
    return results.withFindings(() => listJobFindings(sql, query));
  }
}
