import type { Failed, FailureCause, FailureReason } from "../../../worker/model/store/entry.ts";

/** These are tried on an error's code, followed by its message. */
const CAUSES: [RegExp, FailureCause, FailureReason?][] = [
  [/ENOTFOUND|EAI_NONAME|EAI_NODATA/, "dns"],
  [/wrong.version.number|packet.length.too.long|unknown.protocol/i, "no-tls"],
  [/^(ERR_SSL|EPROTO)/, "handshake"],
  [/^CERT_HAS_EXPIRED/, "certificate", "expired"],
  [/^CERT_NOT_YET_VALID/, "certificate", "premature"],
  [/^ERR_TLS_CERT_ALTNAME/, "certificate", "other-name"],
  [/^DEPTH_ZERO_SELF_SIGNED/, "certificate", "self-signed"],
  [/^(SELF_SIGNED_CERT_IN_CHAIN|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF))/, "certificate", "unknown-issuer"],
  [/^\S*(CERT|TLS|UNABLE_TO_|INVALID_(CA|PURPOSE))/, "certificate"],
];

/** The request ended at the proxy, which says nothing about the URL. */
export class ProxyError extends Error {
  readonly reason: FailureReason;

  constructor(reason: FailureReason) {
    super(reason);
    this.reason = reason;
  }
}

export function failureOf(error: NodeJS.ErrnoException): Failed {
  if (error instanceof ProxyError) return { kind: "failure", cause: "proxy", reason: error.reason };
  const text = `${error.code} ${error.message}`;
  const [, cause = "connection", reason] = CAUSES.find(([pattern]) => pattern.test(text)) ?? [];
  return { kind: "failure", cause, ...(reason && { reason }) };
}
