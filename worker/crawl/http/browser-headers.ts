import type { EntryKind } from "../../model/store/entry.ts";
import type { Request } from "./client.ts";

const ACCEPT_PAGE = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";

/** Servers choose by this: many send an app's page for any missing path, but only if HTML is asked for. */
const ACCEPT: Partial<Record<EntryKind, string>> = {
  image: "image/avif,image/webp,image/png,image/svg+xml,image/*;q=0.8,*/*;q=0.5",
  stylesheet: "text/css,*/*;q=0.1",
  script: "*/*",
  font: "*/*",
  video: "*/*",
  audio: "*/*",
  file: "*/*",
  sitemap: "application/xml,text/xml,*/*;q=0.8",
};

/** Browsers send only the origin of a longer address. */
const LONGEST_REFERER = 4096;

/** The headers in which a browser says what it wants, and for which page. */
export function browserHeaders({ url, wantedAs = "page", referrer }: Request): Record<string, string> {
  const accept = ACCEPT[wantedAs] ?? ACCEPT_PAGE;
  const referer = referrer && refererFor(url, referrer);
  return referer ? { accept, referer } : { accept };
}

/**
 * A browser's default policy, strict-origin-when-cross-origin: another origin learns no path, and an
 * https page is not named over http. The crawl's URLs hold no password or fragment to take out.
 */
export function refererFor(url: string, referrer: string): string | undefined {
  if (referrer.startsWith("https:") && url.startsWith("http:")) return undefined;
  const root = referrer.slice(0, referrer.indexOf("/", "https://".length) + 1);
  return url.startsWith(root) && referrer.length <= LONGEST_REFERER ? referrer : root;
}
