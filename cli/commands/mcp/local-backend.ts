import { pathToFileURL } from "node:url";
import { LRUCache } from "lru-cache";
import { FULL_LIMITS } from "../../../worker/crawl/options/limits.ts";
import {
  FULL_CRAWL,
  type OptionLimits,
  type Options,
  optionsSchema,
  parseOptions,
} from "../../../worker/crawl/options/options.ts";
import { parseTarget } from "../../../worker/crawl/options/target.ts";
import { sourceAt } from "../../../worker/crawl/sources/one-page.ts";
import { assertStartable } from "../../../worker/crawl/sources/open.ts";
import { outageMsOf } from "../../../worker/crawl/sources/outlast-outages.ts";
import type {
  CrawlOrder,
  JobStatus,
  McpBackend,
  SourcedReply,
  ToolCall,
} from "../../../worker/mcp/backend.ts";
import { notKept } from "../../../worker/mcp/backend.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import type { Question } from "../../../worker/model/questions/question.ts";
import type { DatedReply } from "../../../worker/model/questions/reply.ts";
import { sourceAt as sourceOnDisk } from "../../sources/source-at.ts";
import { LocalCrawl, type LocalSource } from "./local-crawl.ts";
import { localPath } from "./local-path.ts";

const MOST_KEPT_PAGES = 20_000;
const MOST_KEPT_CRAWLS = 100;
const MOST_JOBS = 5;
const REUSE_MS = 3_600_000;

/** Clients commonly give up on a call after a minute, and a part of a site is worth more than a timeout. */
const CALL_LIMITS = { ...FULL_LIMITS, deadlineMs: 45_000, longestWaitMs: 5000 };

interface Kept {
  crawl: LocalCrawl;
  /** Equal for equal orders. */
  key: string;
  endedAt: number;
}

/** Crawls from this machine, and keeps the crawls in memory for as long as the client stays. */
export class LocalBackend implements McpBackend {
  readonly limits: OptionLimits = {
    defaults: { ...FULL_CRAWL.defaults, maxPages: 500, timeout: 10 },
    ceilings: { ...FULL_CRAWL.ceilings, maxPages: 10_000 },
  };
  readonly aboutJobs = "A job lasts until this server is closed.";
  readonly #kept = new LRUCache<string, Kept>({
    max: MOST_KEPT_CRAWLS,
    maxSize: MOST_KEPT_PAGES,
    sizeCalculation: ({ crawl }) => crawl.status.pages || 1,
  });
  readonly #jobs = new Map<string, LocalCrawl>();

  fileUrlOf(typed: string): string | undefined {
    const path = localPath(typed);
    return path && pathToFileURL(path).href;
  }

  async ask(order: CrawlOrder, refresh: boolean, question: Question, call: ToolCall): Promise<SourcedReply> {
    const target = this.fileUrlOf(order.url) ?? parseTarget(order.url);
    const options = parseOptions(optionsSchema(this.limits), order.options);
    const key = JSON.stringify([target, options, order.extent]);
    // The site is often the one that the agent is editing, so only a search makes do with an earlier crawl.
    const earlier = question.kind === "search" && !refresh ? this.#latest(key) : undefined;
    if (earlier) return { ...(await this.askKept(earlier.id, question)), crawl: earlier.id, isReused: true };

    const crawl = await crawlForCall(await sourceOf(order), options, call);
    const reply = crawl.reply(question);
    if (!call.signal.aborted) this.#kept.set(crawl.id, { crawl, key, endedAt: Date.now() });
    return { ...reply, crawl: crawl.id };
  }

  async askKept(id: string, question: Question): Promise<DatedReply> {
    const crawl = this.#kept.get(id)?.crawl ?? this.#jobs.get(id);
    if (!crawl) throw notKept();
    return crawl.reply(question);
  }

  async startJob(order: CrawlOrder): Promise<JobStatus> {
    const source = await sourceOf(order);
    const options = parseOptions(optionsSchema(FULL_CRAWL), order.options);
    const outageMs = outageMsOf(process.env.SITELUME_OUTAGE_SECONDS || undefined, "SITELUME_OUTAGE_SECONDS");
    if (!source.fileUrl) await assertStartable(parseTarget(order.url), options);
    if (this.#jobs.size >= MOST_JOBS) {
      const oldest = [...this.#jobs.values()].find(({ status }) => status.state !== "running");
      if (!oldest) throw new Refusal(409, `${MOST_JOBS} jobs are running. Wait for one, or cancel one.`);
      this.#jobs.delete(oldest.id);
    }
    const job = new LocalCrawl(source, { options, limits: FULL_LIMITS, outageMs });
    this.#jobs.set(job.id, job);
    return job.status;
  }

  async readJob(id: string): Promise<JobStatus> {
    const job = this.#jobs.get(id);
    if (!job)
      throw new Refusal(
        404,
        `There is no such job. The last ${MOST_JOBS} are kept until this server is closed.`,
      );
    return job.status;
  }

  async cancelJob(id: string): Promise<JobStatus> {
    await this.#jobs.get(id)?.cancel();
    return this.readJob(id);
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#jobs.values(), (job) => job.cancel()));
  }

  #latest(key: string): LocalCrawl | undefined {
    const isUsable = (kept: Kept): boolean =>
      kept.key === key && kept.endedAt > Date.now() - REUSE_MS && kept.crawl.status.state === "done";
    return [...this.#kept.values()].filter(isUsable).sort((a, b) => b.endedAt - a.endedAt)[0]?.crawl;
  }
}

/** Ends when the crawl does, or when the client gives up on the call. */
export async function crawlForCall(
  source: LocalSource,
  options: Options,
  call: ToolCall,
): Promise<LocalCrawl> {
  const crawl = new LocalCrawl(source, { options, limits: CALL_LIMITS, outageMs: 0 }, call.report);
  call.signal.addEventListener("abort", () => crawl.cancel());
  await (call.signal.aborted ? crawl.cancel() : crawl.ended);
  return crawl;
}

async function sourceOf({ url, extent }: CrawlOrder): Promise<LocalSource> {
  const path = localPath(url);
  if (!path) return sourceAt(parseTarget(url), extent);
  if (extent?.whole || extent?.selector)
    throw new Refusal(400, "whole and selector need an address, not a path.");
  return Object.assign(await sourceOnDisk([path], {}), { fileUrl: pathToFileURL(path).href });
}
