import { Halt } from "../../../crawl/http/clock.ts";
import type { Transport } from "../../../crawl/http/transport.ts";
import { type ChatService, chatMessage } from "../../../model/catalogue/chat-messages.ts";
import type { AlertEvent } from "../../../model/catalogue/finding.ts";
import { describeOutcome, describeStatus } from "../../../model/store/verdict.ts";
import type { Settings } from "../../settings.ts";
import { hmac } from "../hmac.ts";

const TIMEOUT_MS = 15_000;

/** The addresses that each service gives out. Discord also takes Slack's format, at an address of its own. */
const ADDRESSES: [RegExp, ChatService][] = [
  [/\/\/hooks\.slack(-gov)?\.com\/|\/services\/T\w+\/B\w+\/|\/webhooks\/\d+\/[\w-]+\/slack\b/, "slack"],
  [/\/api\/(v\d+\/)?webhooks\/\d+\/[\w-]+\/?(\?|$)/, "discord"],
  [/\/webhookb2\/|\/powerautomate\//, "teams"],
];

/** An older Teams workflow has this address, but so has any other Azure Logic App, which may check our signature. */
const LOGIC_APP = /\/workflows\/.+\/paths\/invoke/;

export type Webhook = { url: string } & ({ format: ChatService } | { format: "sitelume"; secret: string });

/** Undefined if no address is set, or our own format has no secret to sign with. */
export function webhookOf(settings: Settings): Webhook | undefined {
  const { SITELUME_WEBHOOK_URL: url, SITELUME_WEBHOOK_SECRET: secret } = settings;
  if (!url) return undefined;
  const format =
    settings.SITELUME_WEBHOOK_FORMAT ??
    ADDRESSES.find(([pattern]) => pattern.test(url))?.[1] ??
    (!secret && LOGIC_APP.test(url) ? "teams" : "sitelume");
  if (format !== "sitelume") return { url, format };
  return secret ? { url, format, secret } : undefined;
}

/** Sends an event. Gives what went wrong, or null. The address may hold a secret, so no message repeats it. */
export async function deliver(
  event: AlertEvent,
  webhook: Webhook | undefined,
  transport: Transport,
  now: number,
): Promise<string | null> {
  if (!webhook)
    return "This webhook needs SITELUME_WEBHOOK_SECRET, or SITELUME_WEBHOOK_FORMAT if it is a chat's.";
  const headers: Record<string, string> = { "content-type": "application/json", "user-agent": "sitelume" };
  let body = JSON.stringify(event);
  if (webhook.format === "sitelume") {
    const seconds = Math.floor(now / 1000);
    headers["sitelume-signature"] = `t=${seconds},v1=${await hmac(webhook.secret, `${seconds}.${body}`)}`;
  } else body = JSON.stringify(chatMessage(webhook.format, event));

  const halt = new Halt();
  const timer = setTimeout(() => halt.halt(), TIMEOUT_MS);
  const reply = await transport({ url: webhook.url, headers, body, halt });
  const isLate = halt.halted;
  clearTimeout(timer);
  halt.halt();
  if (reply.kind === "skipped")
    return "The webhook's address is private, and this server may not call those.";
  if (reply.kind === "failure")
    return describeOutcome(isLate ? { kind: "failure", cause: "timeout" } : reply);
  return reply.status < 300 ? null : describeStatus(reply.status);
}
