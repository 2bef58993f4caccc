import { api } from "./api.ts";
import { session } from "./session.svelte.ts";

interface Health {
  limits: { maxPages: number };
  render: "owner" | "everyone" | "nobody";
  demo?: string;
}

/** What the server says about itself. It is requested once, when the app starts. */
export const server: { health?: Health } = $state({});

void api<Health>("/api/health").then(({ value }) => {
  server.health = value;
});

/** Whether the server would run a site's scripts for this user. */
export function mayRender(): boolean {
  const who = server.health?.render;
  return who === "everyone" || (who === "owner" && session.owner === true);
}
