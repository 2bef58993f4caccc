// These are apart from the schemas, which the web app must not load.

import type { Shared } from "./share.ts";

export function sharedName({ owner, site }: Shared): string {
  return site?.name ?? owner ?? "";
}

/** The screen at which a share's link opens. */
export function homeOf({ site }: Shared): string {
  return site ? `/sites/${site.id}` : "/sites/fixes";
}
