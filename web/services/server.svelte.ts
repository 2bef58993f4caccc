import { api } from "./api.ts";

interface Health {
  limits: { maxPages: number };
  demo?: string;
}

/** What the server says of itself, asked for once. */
class Server {
  health: Health | undefined = $state.raw();

  constructor() {
    void api<Health>("/api/health").then(({ value }) => {
      this.health = value;
    });
  }
}

export const server = new Server();
