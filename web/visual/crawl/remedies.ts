import type { Problem } from "../../../worker/model/problem.ts";

/** What the card of a crawl that failed can offer. */
export type Remedy =
  "wait" | "retry" | "sign-in" | "give-login" | "ignore-robots" | "whole-address" | "no-options";

interface Asker {
  isOwner: boolean;
  /** The server has a token. */
  maySignIn: boolean;
  hasOptions: boolean;
}

/** Only what can work, the likeliest first. Without a problem, the user stopped the crawl. */
export function remediesFor(problem: Problem | null, { isOwner, maySignIn, hasOptions }: Asker): Remedy[] {
  const { status = 0, code, retryAfter } = problem ?? {};
  const signIn: Remedy[] = maySignIn && !isOwner ? ["sign-in"] : [];
  const noOptions: Remedy[] = hasOptions ? ["no-options"] : [];
  if (status === 429 && retryAfter !== undefined) return ["wait", ...signIn];
  if (code === "unknown-option") return ["whole-address", "no-options"];
  if (code === "robots") return isOwner ? ["ignore-robots"] : signIn;
  if (code === "login") return isOwner ? ["give-login", "retry"] : [...signIn, "retry"];
  if (status === 401) return [...noOptions, ...signIn];
  if (status === 400) return noOptions;
  // Any other 4xx is about the request too, so asking again would change nothing.
  return status > 400 && status < 500 && status !== 429 ? [] : ["retry"];
}
