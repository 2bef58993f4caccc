import type { Finding, Referrer } from "../../worker/model/graph.ts";
import { hostOf } from "../../worker/model/scope.ts";
import { urlKey } from "../../worker/model/url-key.ts";
import type { Fault } from "./baseline-file.ts";
import type { Report } from "./report.ts";

export const ORIGIN = /^https?:\/\/[^/]*(?=\/)/;

/** The site's own URLs as paths, and none with a session id. */
export function portable(url: string, { home }: Report): string {
  return urlKey(hostOf(url) === home?.host ? url.replace(ORIGIN, "") : url);
}

export function faultOf({ url, kind }: Finding, referrer: Referrer, report: Report): Fault {
  const isList = !ORIGIN.test(referrer.url);
  return { source: isList ? "" : portable(referrer.url, report), target: portable(url, report), kind };
}

/** Hosts differ in whether they call a page `/a/`, `/a/index.html`, `/a.html` or `/a`. */
export function pageKey(url: string): string {
  return url.replace(/^([^?#]*?)(?:(\/)index)?\.html(?=[?#]|$)/, "$1$2");
}

export function keyOf({ source, target, kind }: Fault): string {
  return `${kind} ${pageKey(source)} ${pageKey(target)}`;
}
