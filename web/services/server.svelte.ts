import { api, isOutage, RETRY_MS } from "./api.ts";
import { session } from "./session.svelte.ts";

interface Health {
  limits: { maxPages: number };
  render: "owner" | "everyone" | "nobody";
  demo?: string;
}

/** What the server says about itself. It is requested when the app starts, until it comes. */
export const server: { health?: Health } = $state({});

async function loadHealth(): Promise<void> {
  const { value, problem } = await api<Health>("/api/health");
  server.health = value;
  if (isOutage(problem)) setTimeout(loadHealth, RETRY_MS);
}
void loadHealth();

/** Whether the server would run a site's scripts for this user. */
export function mayRender(): boolean {
  const who = server.health?.render;
  return who === "everyone" || (who === "owner" && session.owner === true);
}
