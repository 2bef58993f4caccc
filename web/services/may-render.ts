import { server } from "./server.svelte.ts";
import { session } from "./session.svelte.ts";

/** Whether the server would run a site's scripts for this user. */
export function mayRender(): boolean {
  const who = server.health?.render;
  return who === "everyone" || (who === "owner" && session.owner === true);
}
