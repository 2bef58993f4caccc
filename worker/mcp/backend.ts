import type { OptionLimits } from "../crawl/options/options.ts";
import type { PageExtent } from "../model/content/asked-text.ts";
import type { Job } from "../model/jobs/job.ts";
import { Refusal } from "../model/problem.ts";
import type { Question } from "../model/questions/question.ts";
import type { DatedReply } from "../model/questions/reply.ts";
import type { Progress } from "../model/store/events.ts";

/** One call of a tool. */
export interface ToolCall {
  /** Aborts when the client cancels the call, or leaves. */
  signal: AbortSignal;
  report(progress: Progress): void;
}

/** An address as it was typed, and crawl options that are yet to be validated. */
export interface CrawlOrder {
  url: string;
  options: Record<string, unknown>;
  /** With this, only the text at the address is read. */
  extent?: PageExtent;
}

export interface SourcedReply extends DatedReply {
  /** The id of the crawl behind it, or null if that was not kept. */
  crawl: string | null;
  /** An earlier crawl stood in for a new one. */
  isReused?: boolean;
}

export type JobStatus = Pick<
  Job,
  "id" | "state" | "pages" | "pending" | "unchecked" | "stop" | "error" | "waiting"
>;

/** What the tools need from where they run. The command line and the Worker each supply one. */
export interface McpBackend {
  /** Of a crawl that runs while its call waits. */
  limits: OptionLimits;
  /** A sentence for the model on who may start jobs, and how long they last. */
  aboutJobs: string;
  /** Only a backend on the user's machine reads folders. This gives the `file:` URL of what was typed, if it is a path. */
  fileUrlOf?(typed: string): string | undefined;
  /** Crawls and replies. Unless `refresh` is set, a recent crawl of the same order may stand in. */
  ask(order: CrawlOrder, refresh: boolean, question: Question, call: ToolCall): Promise<SourcedReply>;
  /** Replies from an earlier crawl or from a job, and never crawls. */
  askKept(crawl: string, question: Question): Promise<DatedReply>;
  startJob(order: CrawlOrder): Promise<JobStatus>;
  readJob(id: string): Promise<JobStatus>;
  cancelJob(id: string): Promise<JobStatus>;
}

export function notKept(): Refusal {
  return new Refusal(
    404,
    "That crawl is no longer kept. Call again without `cursor` and `crawl`, or start a job.",
  );
}
