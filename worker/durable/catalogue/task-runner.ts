import { DurableObject } from "cloudflare:workers";
import { settingsOf, transportOf } from "../settings.ts";
import { catalogue } from "./catalogue.ts";
import { TASKS } from "./tasks.ts";
import type { TaskKind } from "./tick.ts";

/** There is one of these for each kind of task, so that a slow host delays neither the queue nor the other kind. */
export class TaskRunner extends DurableObject<Env> {
  async wake(kind: TaskKind): Promise<void> {
    const { storage } = this.ctx;
    if (!storage.kv.get("kind")) storage.kv.put("kind", kind);
    if ((await storage.getAlarm()) === null) await storage.setAlarm(Date.now());
  }

  override async alarm(): Promise<void> {
    const { env, ctx } = this;
    const kind = ctx.storage.kv.get<TaskKind>("kind");
    const context = {
      catalogue: catalogue(env),
      transport: transportOf(env),
      settings: settingsOf(env),
      now: Date.now,
    };
    if (kind && (await TASKS[kind](context))) await ctx.storage.setAlarm(Date.now());
  }
}
