// The catalogue's slow work. A task does one round of those that are due, and says whether there were any.

import { DurableObject } from "cloudflare:workers";
import { SharedConnections } from "../../crawl/http/pace/connections.ts";
import type { Transport } from "../../crawl/http/transport.ts";
import { FULL_LIMITS } from "../../crawl/options/limits.ts";
import { Session } from "../../crawl/visit/session.ts";
import { proofOf } from "../../model/link-state.ts";
import { describeEnding, verdictOf } from "../../model/store/verdict.ts";
import { remote } from "../rpc.ts";
import { type Settings, settingsOf, transportOf } from "../settings.ts";
import { deliver, webhookOf } from "./alerts/webhook.ts";
import { catalogue } from "./catalogue.ts";
import { isStandIn, recheckPolicy } from "./findings/recheck-policy.ts";
import type { DueLink, RecheckBatch, RecheckResult } from "./findings/rechecks.ts";
import type { CatalogueClient } from "./operations.ts";
import type { ScanJobs } from "./scheduler/scan-jobs.ts";
import { withShareKey } from "./shares/share-key.ts";
import type { TaskKind } from "./tick.ts";

/** Short of an alarm's 15 minutes. What is not answered by then stays due. */
const ROUND_MS = 600_000;
const GENTLE_CONCURRENCY = 4;

interface TaskContext {
  catalogue: CatalogueClient;
  jobs: ScanJobs;
  transport: Transport;
  settings: Settings;
  now(): number;
}

export const TASKS: Record<TaskKind, (context: TaskContext) => Promise<boolean>> = {
  async rechecks(context) {
    const due = await context.catalogue.dueRechecks();
    const shared = new SharedConnections(context.settings.SITELUME_CONNECTIONS);
    const results = await Promise.all(due.map((batch) => recheck(batch, context, shared)));
    if (due.length > 0) await context.catalogue.recordRechecks(results.flat());
    return due.length > 0;
  },

  async alerts({ catalogue, settings, transport, now }) {
    const webhook = webhookOf(settings);
    const due = await catalogue.dueDeliveries();
    await Promise.all(
      due.map(async ({ id, event, share }) => {
        const link = event.link && share ? await withShareKey(event.link, share, settings) : event.link;
        await catalogue.recordDelivery(id, await deliver({ ...event, link }, webhook, transport, now()));
      }),
    );
    return due.length > 0;
  },

  async regrades({ catalogue, jobs }) {
    const due = await catalogue.dueRegrade();
    if (!due) return false;
    const measuring = due.job === null ? undefined : jobs(due.job).regrade(due.covers);
    const measured = await measuring?.catch((error) => void console.error(error));
    await catalogue.recordRegrade(due, measured);
    return true;
  },
};

/** A failed request is not retried here, since the link is going to be rechecked many more times anyway. */
async function recheck(
  { options, siteOptions, links }: RecheckBatch,
  { transport }: TaskContext,
  shared: SharedConnections,
): Promise<RecheckResult[]> {
  const concurrency = Math.min(options.concurrency, GENTLE_CONCURRENCY);
  const session = new Session({
    options: { ...options, retries: 0, concurrency, rules: [] },
    limits: { ...FULL_LIMITS, deadlineMs: ROUND_MS },
    transport,
    shared,
  });
  async function one(link: DueLink): Promise<RecheckResult[]> {
    const { url, scope } = link;
    const policy = recheckPolicy(link, options);
    // A visit asks only about redirects, but the link itself may have been excluded since its scan.
    const refusal = policy.stopAt(url);
    const stop = refusal?.kind === "skipped" && refusal.why === "excluded" && refusal;
    const trail = stop ? { ending: stop, redirects: [], url } : await session.visit(url, policy);
    const { ending, redirects, url: last } = trail;
    if (ending.kind === "halted" || ending.kind === "known") return [];
    const verdict = verdictOf(ending, options.accept);
    const ok = proofOf(verdict, verdict === "ok" && (await isStandIn(session, link.url, trail, policy)));
    const hops = [...redirects.map((hop) => hop.url), last];
    return [{ siteOptions, url, scope, hops, ok, message: describeEnding(ending, url, last) }];
  }
  try {
    return (await Promise.all(links.map(one))).flat();
  } finally {
    session.interrupt("cancelled");
  }
}

/** There is one of these for each kind of task, so that a slow host delays neither the queue nor the other kinds. */
export class TaskRunner extends DurableObject<Env> {
  async wake(kind: TaskKind): Promise<void> {
    const { storage } = this.ctx;
    if (!storage.kv.get("kind")) storage.kv.put("kind", kind);
    if ((await storage.getAlarm()) === null) await storage.setAlarm(Date.now());
  }

  override async alarm(): Promise<void> {
    const { env, ctx } = this;
    const kind = ctx.storage.kv.get<TaskKind>("kind");
    const context: TaskContext = {
      catalogue: catalogue(env),
      jobs: (name) => remote(env.SCAN, name),
      transport: transportOf(env),
      settings: settingsOf(env),
      now: Date.now,
    };
    if (kind && (await TASKS[kind](context))) await ctx.storage.setAlarm(Date.now());
  }
}
