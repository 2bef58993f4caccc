import { DurableObject } from "cloudflare:workers";
import type { Env } from "../env.ts";
import { settingsOf, transportOf } from "../settings.ts";
import { catalogue } from "./catalogue.ts";
import { ROUNDS } from "./errands.ts";
import type { ErrandKind } from "./tick.ts";

/** One for each kind of errand, so that a slow host delays neither the queue nor the other kind. */
export class Courier extends DurableObject<Env> {
  async wake(kind: ErrandKind): Promise<void> {
    const { storage } = this.ctx;
    if (!storage.kv.get("kind")) storage.kv.put("kind", kind);
    if ((await storage.getAlarm()) === null) await storage.setAlarm(Date.now());
  }

  override async alarm(): Promise<void> {
    const { env, ctx } = this;
    const kind = ctx.storage.kv.get<ErrandKind>("kind");
    const surroundings = {
      ask: catalogue(env),
      transport: transportOf(env),
      settings: settingsOf(env),
      now: Date.now,
    };
    if (kind && (await ROUNDS[kind](surroundings))) await ctx.storage.setAlarm(Date.now());
  }
}
