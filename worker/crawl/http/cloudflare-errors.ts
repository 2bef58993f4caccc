// Cloudflare answers with an error page of its own when it cannot reach a site. A Worker gets these in place of
// network errors, and any client gets them from a site behind Cloudflare, so both are judged here.

import type { Failed, FailureCause } from "../../model/store/entry.ts";
import type { Answer } from "./client.ts";

const CAUSE_OF_STATUS: Record<number, FailureCause> = {
  520: "connection",
  521: "connection",
  522: "timeout",
  523: "connection",
  524: "timeout",
  525: "handshake",
  526: "certificate",
};

/** A 403 or a 530 gives its cause as a code in its body. Any other code, as for a tunnel that is down, leaves it an answer. */
const FAILURE_OF_CODE: Record<string, Pick<Failed, "cause" | "reason">> = {
  1001: { cause: "dns" },
  1016: { cause: "dns" },
  1003: { cause: "platform", reason: "ip-address" },
  1021: { cause: "platform" },
  1024: { cause: "platform" },
};

const CODE = /(?:error ?code: |cf-error-code">)(1\d{3})\b/i;

export function mayHoldErrorCode(answer: Answer): boolean {
  return (answer.status === 403 || answer.status === 530) && isFromCloudflare(answer);
}

export function failureBehind(answer: Answer): Failed | undefined {
  const { status, body } = answer;
  const cause = CAUSE_OF_STATUS[status];
  if (cause && isFromCloudflare(answer)) return { kind: "failure", cause, status };
  const code = mayHoldErrorCode(answer) ? CODE.exec(new TextDecoder().decode(body))?.[1] : undefined;
  const failure = code ? FAILURE_OF_CODE[code] : undefined;
  return failure && { kind: "failure", ...failure, status };
}

function isFromCloudflare({ header }: Answer): boolean {
  return header("server") === "cloudflare";
}
