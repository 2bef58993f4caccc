import type { Target } from "../options/target.ts";
import type { Setup } from "../visit/session.ts";
import { openSite } from "./open.ts";
import type { Source } from "./source.ts";

export function siteSource(target: Target): Source {
  return {
    prepare: (setup) => withTarget(target, setup),
    open: (store, session) => openSite(store, session, target),
  };
}

/** Only the target's origin gets the credentials, among them any that were typed in its address. */
export function withTarget(target: Target, setup: Setup): Setup {
  const options = { ...setup.options, auth: setup.options.auth ?? target.auth };
  return { ...setup, options, origin: new URL(target.url).origin };
}
