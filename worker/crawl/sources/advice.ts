import type { Failed, FailureCause, FailureReason, Responded } from "../../model/store/entry.ts";
import { verdictOf } from "../../model/store/verdict.ts";

const TRUST = "name its PEM file in SSL_CERT_FILE or NODE_EXTRA_CA_CERTS where sitelume runs.";
const PROXY_LOGIN = "Write HTTP_PROXY and HTTPS_PROXY as http://name:password@host:port.";

const ADVICE: Partial<Record<FailureCause | FailureReason, string>> = {
  dns: "Check the spelling.",
  connection: "Check the address and port, and that the site is up.",
  "no-tls": "Start the address with http:// if that is safe.",
  handshake: "The server may want a client certificate, or an outdated version of TLS.",
  timeout: "Try again, or raise the timeout.",
  undecodable: "Check that the server's Content-Encoding header matches what it sends.",
  expired: "Renew the certificate, or check this machine's clock.",
  premature: "Check this machine's clock.",
  "other-name": "Use the name that the certificate was issued for.",
  "self-signed": `To trust the certificate, ${TRUST}`,
  "unknown-issuer": `The server may have left out an intermediate certificate. To trust an authority of your own, ${TRUST}`,
  "proxy-address": "Write HTTP_PROXY and HTTPS_PROXY as http://host:port. SOCKS is not supported.",
  "proxy-down": "Check HTTP_PROXY and HTTPS_PROXY, or name the host in NO_PROXY.",
  "proxy-login": PROXY_LOGIN,
  "proxy-refusal": "If the host can be reached without the proxy, name it in NO_PROXY.",
  platform: "Try again later.",
  "ip-address": "Use the site's host name, or run sitelume yourself.",
};

const LOOK = "Check the address in a browser.";

/** What to try when the start of a crawl cannot be fetched. */
export function adviceOn(ending: Failed | Responded): string {
  if (ending.kind === "failure") return ADVICE[ending.reason ?? ending.cause] ?? LOOK;
  if (ending.status === 407) return PROXY_LOGIN;
  if (ending.status === 426) return "The site wants https, or HTTP/2, which sitelume does not speak.";
  return verdictOf(ending) === "unverified" ? "The site wants a login, or keeps crawlers out." : LOOK;
}
