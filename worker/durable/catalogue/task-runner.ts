// The catalogue's slow work. A task does one round of those that are due, and says whether there were any.

import { DurableObject } from "cloudflare:workers";
import { SharedConnections } from "../../crawl/http/pace/connections.ts";
import type { Transport } from "../../crawl/http/transport.ts";
import { remote } from "../rpc.ts";
import { type Settings, settingsOf, transportOf } from "../settings.ts";
import { deliver, webhookOf } from "./alerts/webhook.ts";
import { catalogue } from "./catalogue.ts";
import type { CatalogueClient } from "./operations.ts";
import { recheck } from "./recheck.ts";
import type { ScanJobs } from "./scheduler/scan-jobs.ts";
import { withShareKey } from "./shares/share-key.ts";
import type { TaskKind } from "./tick.ts";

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
    const results = await Promise.all(due.map((batch) => recheck(batch, { ...context, shared })));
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
