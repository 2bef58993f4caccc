// The catalogue's outgoing requests. A task does one round of those that are due, and says whether there were any.

import type { Transport } from "../../crawl/http/transport.ts";
import { FULL_LIMITS } from "../../crawl/options/limits.ts";
import { Session } from "../../crawl/visit/session.ts";
import { describeEnding, describeOutcome, describeStatus, verdictOf } from "../../model/store/verdict.ts";
import type { Settings } from "../settings.ts";
import { recheckPolicy } from "./findings/recheck-policy.ts";
import type { DueLink, RecheckBatch, RecheckResult } from "./findings/rechecks.ts";
import type { CatalogueClient } from "./operations.ts";
import type { TaskKind } from "./tick.ts";

const WEBHOOK_TIMEOUT_MS = 15_000;
/** Short of an alarm's 15 minutes. What is not answered by then stays due. */
const ROUND_MS = 600_000;
const GENTLE_CONCURRENCY = 4;

export interface TaskContext {
  catalogue: CatalogueClient;
  transport: Transport;
  settings: Settings;
  now(): number;
}

export const TASKS: Record<TaskKind, (context: TaskContext) => Promise<boolean>> = {
  async rechecks(context) {
    const due = await context.catalogue.dueRechecks();
    const results = await Promise.all(due.map((batch) => recheck(batch, context)));
    if (due.length > 0) await context.catalogue.recordRechecks(results.flat());
    return due.length > 0;
  },

  async alerts(context) {
    const { catalogue } = context;
    const due = await catalogue.dueDeliveries();
    await Promise.all(
      due.map(async ({ id, event }) => catalogue.recordDelivery(id, await deliver(event, context))),
    );
    return due.length > 0;
  },
};

/** A failed request is not retried here, since the link is going to be rechecked many more times anyway. */
async function recheck(
  { options, siteOptions, links }: RecheckBatch,
  { transport, settings }: TaskContext,
): Promise<RecheckResult[]> {
  const concurrency = Math.min(options.concurrency, GENTLE_CONCURRENCY);
  const session = new Session({
    options: { ...options, retries: 0, concurrency, rules: [], extract: undefined },
    limits: { ...FULL_LIMITS, connections: settings.SITELUME_CONNECTIONS, deadlineMs: ROUND_MS },
    transport,
  });
  async function one(link: DueLink): Promise<RecheckResult[]> {
    const { url, scope } = link;
    const policy = recheckPolicy(link, options);
    // A visit asks only about redirects, but the link itself may have been excluded since its scan.
    const refusal = policy.stopAt(url);
    const stop = refusal?.kind === "skipped" && refusal.why === "excluded" && refusal;
    const {
      ending,
      redirects,
      url: last,
    } = stop ? { ending: stop, redirects: [], url } : await session.visit(url, policy);
    if (ending.kind === "halted" || ending.kind === "known") return [];
    const verdict = verdictOf(ending, options.accept);
    const ok = verdict === "ok" || verdict === "broken" ? verdict === "ok" : null;
    const hops = [...redirects.map((hop) => hop.url), last];
    return [{ siteOptions, url, scope, hops, ok, message: describeEnding(ending, url, last) }];
  }
  try {
    return (await Promise.all(links.map(one))).flat();
  } finally {
    session.interrupt("cancelled");
  }
}

/** Gives what went wrong, or null. The address may hold a secret, so no message repeats it. */
async function deliver(body: string, { transport, settings, now }: TaskContext): Promise<string | null> {
  const { SITELUME_WEBHOOK_URL: url, SITELUME_WEBHOOK_SECRET: secret } = settings;
  if (!url || !secret) return "A webhook needs both SITELUME_WEBHOOK_URL and SITELUME_WEBHOOK_SECRET.";
  const seconds = Math.floor(now() / 1000);
  const signature = `t=${seconds},v1=${await hmac(secret, `${seconds}.${body}`)}`;
  const headers = {
    "content-type": "application/json",
    "user-agent": "sitelume",
    "sitelume-signature": signature,
  };
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), WEBHOOK_TIMEOUT_MS);
  const reply = await transport({ url, headers, body, signal: abort.signal });
  const isLate = abort.signal.aborted;
  clearTimeout(timer);
  abort.abort();
  if (reply.kind === "skipped")
    return "The webhook's address is private, and this server may not call those.";
  if (reply.kind === "failure")
    return describeOutcome(isLate ? { kind: "failure", cause: "timeout" } : reply);
  return reply.status < 300 ? null : describeStatus(reply.status);
}

async function hmac(secret: string, text: string): Promise<string> {
  const encoder = new TextEncoder();
  const key = await crypto.subtle.importKey(
    "raw",
    encoder.encode(secret),
    { name: "HMAC", hash: "SHA-256" },
    false,
    ["sign"],
  );
  const bytes = new Uint8Array(await crypto.subtle.sign("HMAC", key, encoder.encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
