import type { Failed, Redirected } from "../../model/store/entry.ts";
import type { Answer } from "../http/client.ts";
import { LONGEST_REDIRECT_SECONDS, parseRefresh } from "../parse/refresh.ts";
import { type Address, resolver } from "../parse/resolve.ts";

/** A redirect whose target is still a URL, not yet an entry. */
export interface Redirect extends Omit<Redirected, "to"> {
  to: string;
}

const FOLLOWED: ReadonlySet<number> = new Set([301, 302, 303, 307, 308]);

export function redirectTo(address: Address, status: number, via: Redirect["via"]): Redirect | Failed {
  const { url, fragment, invalid } = address;
  if (invalid) return { kind: "failure", cause: "bad-location", status };
  return { kind: "redirect", status, to: url, via, ...(fragment && { fragment }) };
}

/** Undefined if the answer is the end: no redirect, or one into another app, such as `mailto:`. */
export function locationOf({ status, header }: Answer, url: string): Redirect | Failed | undefined {
  if (!FOLLOWED.has(status)) return undefined;
  const location = header("location");
  if (!location) return { kind: "failure", cause: "no-location", status };
  const address = resolver(url)(location);

  return address && redirectTo(address, status, "header");
}

/** Where the `Refresh` header of an answer that is no page, such as an empty one, sends its visitor at once. */
export function headerRefreshOf({ status, header }: Answer, url: string): Address | undefined {
  const refresh = status < 300 ? parseRefresh(header("refresh") ?? "") : undefined;
  return refresh?.href && refresh.seconds <= LONGEST_REDIRECT_SECONDS
    ? resolver(url)(refresh.href)
    : undefined;
}
