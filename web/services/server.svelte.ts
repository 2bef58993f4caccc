import { api } from "./api.ts";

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
