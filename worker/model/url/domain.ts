import { getDomain } from "tldts";
import { hostOf } from "./scope.ts";

/** The registrable domain with any port, or the host itself if it has none. */
export function domainOf(url: string): string {
  const { hostname, port } = new URL(url);
  const domain = getDomain(hostname, { allowPrivateDomains: true });
  return domain ? hostOf(`http://${domain}${port && `:${port}`}/`) : hostOf(url);
}
