import { type OptionLimits, optionsSchema, parseOptions } from "../../crawl/options/options.ts";
import { parseTarget } from "../../crawl/options/target.ts";
import { inSteps } from "../../durable/in-steps.ts";
import { cacheKey } from "../../durable/instant/cache.ts";
import { type InstantRequest, instantOptionLimits } from "../../durable/instant/request.ts";
import { crawlJob } from "../../durable/jobs/crawl-job.ts";
import { settingsOf } from "../../durable/settings.ts";
import type { CrawlOrder, JobStatus, McpBackend, SourcedReply, ToolCall } from "../../mcp/backend.ts";
import { notKept } from "../../mcp/backend.ts";
import type { PageExtent } from "../../model/content/asked-text.ts";
import { fingerprint } from "../../model/fingerprint.ts";
import type { Question } from "../../model/questions/question.ts";
import { type DatedReply, examine, replyTo, replyWithText } from "../../model/questions/reply.ts";
import type { CrawlData } from "../../model/store/crawl-data.ts";
import { needsToken } from "../http/auth.ts";
import type { Call } from "../http/route.ts";
import { cachedEvents, liveEvents, replayed } from "../instant/events.ts";
import { instantRequest, mayRender } from "../instant/read-request.ts";
import { newJobSchema, startJob } from "../jobs/start-job.ts";
import { assertPublic } from "../targets.ts";

/** An instant crawl's id is its key in the cache and a stamp, since a later crawl may take over the key. */
const INSTANT_ID = /^([^/]+\/[\w+/=]{44})@(\w+)$/;
const JOB_ID = /^[\da-f-]{36}$/;

/** Gives the tools the instant crawls and the jobs of the other routes, with the same guards. */
export class WorkerBackend implements McpBackend {
  readonly limits: OptionLimits;
  readonly aboutJobs = "Jobs need the server's token, and outlast the connection.";
  readonly #call: Call;

  constructor(call: Call) {
    this.#call = call;
    this.limits = instantOptionLimits(settingsOf(call.env));
  }

  async ask(order: CrawlOrder, refresh: boolean, question: Question, call: ToolCall): Promise<SourcedReply> {
    const { env, caller } = this.#call;
    const options = parseOptions(optionsSchema(this.limits), order.options);
    const request = await instantRequest(env, caller, parseTarget(order.url), options);
    const crawl = order.extent ? await forOnePage(request, order.extent) : request;
    const cached = refresh ? null : await cachedEvents(env, crawl);
    const data = await (cached
      ? replayed(cached.value)
      : replayed(await liveEvents(this.#call, crawl, call.signal), call.report));
    const reply = await replyFrom(data, question);
    // The cache does not take every crawl, and an id that leads nowhere is worse than none.
    const kept = cached ?? (await cachedEvents(env, crawl));
    if (!cached) await kept?.value.cancel();
    return { ...reply, crawl: kept && `${crawl.key}@${stampOf(data)}`, isReused: cached !== null };
  }

  async askKept(id: string, question: Question): Promise<DatedReply> {
    if (JOB_ID.test(id)) return crawlJob(this.#ownerEnv(), id).reply(question);
    const { env, caller } = this.#call;
    const [, key = null, stamp] = INSTANT_ID.exec(id) ?? [];
    const events = await cachedEvents(env, { key, mayRender: mayRender(env, caller) });
    const data = events ? await replayed(events.value) : undefined;
    if (!data?.start || stampOf(data) !== stamp) throw notKept();
    assertPublic(env, parseTarget(data.start.url));
    return replyFrom(data, question);
  }

  async startJob({ url, options }: CrawlOrder): Promise<JobStatus> {
    return startJob(this.#ownerEnv(), parseOptions(newJobSchema, { url, ...options }));
  }

  async readJob(id: string): Promise<JobStatus> {
    return crawlJob(this.#ownerEnv(), id).status();
  }

  async cancelJob(id: string): Promise<JobStatus> {
    return crawlJob(this.#ownerEnv(), id).control("cancel");
  }

  #ownerEnv(): Env {
    const { env, caller } = this.#call;
    if (!caller.isOwner) throw needsToken(env, "A job");
    return env;
  }
}

/** What is read of one page is cached apart from a crawl with the same options, and from its other extents. */
async function forOnePage(request: InstantRequest, extent: PageExtent): Promise<InstantRequest> {
  const identity = { ...request.options, extent };
  return { ...request, extent, key: request.key && (await cacheKey(request.target, identity)) };
}

function stampOf({ start, end }: CrawlData): string {
  return fingerprint(`${start?.startedAt} ${end?.ms}`).toString(36);
}

async function replyFrom(data: CrawlData, question: Question): Promise<DatedReply> {
  if (question.kind === "text") return replyWithText(data, question);
  return inSteps(replyTo(await inSteps(examine(data)), question));
}
