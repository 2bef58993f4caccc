import type { Finding, Referrer } from "../../../worker/model/rules/finding.ts";
import { hostOf } from "../../../worker/model/url/scope.ts";
import { urlKey } from "../../../worker/model/url/url-key.ts";
import type { KnownFault } from "./baseline-file.ts";
import type { CheckReport } from "./report.ts";

export const ORIGIN = /^https?:\/\/[^/]*(?=\/)/;

/** The site's own URLs as paths, and none with a session id. */
export function portable(url: string, { home }: CheckReport): string {
  return urlKey(hostOf(url) === home?.host ? url.replace(ORIGIN, "") : url);
}

export function faultOf({ url, kind }: Finding, referrer: Referrer, report: CheckReport): KnownFault {
  const isList = !ORIGIN.test(referrer.url);
  return { source: isList ? "" : portable(referrer.url, report), target: portable(url, report), kind };
}

/** Hosts differ in whether they call a page `/a/`, `/a/index.html`, `/a.html` or `/a`. */
export function pageKey(url: string): string {
  return url.replace(/^([^?#]*?)(?:(\/)index)?\.html(?=[?#]|$)/, "$1$2");
}

export function keyOf({ source, target, kind }: KnownFault): string {
  return `${kind} ${pageKey(source)} ${pageKey(target)}`;
}
