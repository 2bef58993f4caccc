import { migrate } from "./migrate.ts";
import { type Remote, RemoteObject, remote } from "./rpc.ts";

const SESSIONS_SCHEMA = ["CREATE TABLE sessions (id TEXT PRIMARY KEY, expires_at INTEGER NOT NULL)"];

export function sessions(env: Env): Remote<Sessions> {
  return remote(env.SESSIONS, "sessions");
}

/** Keeps the owner's sign-ins. A cookie works only while its session is here, so a copy of it ends with it. */
export class Sessions extends RemoteObject {
  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    migrate(ctx.storage, SESSIONS_SCHEMA);
  }

  /** Returns the session's id. A browser that is signed in already keeps its `held` one, so that it has only one to end. */
  begin(expiresAt: number, held?: string): string {
    const id = held && this.isLive(held) ? held : crypto.randomUUID();
    this.ctx.storage.sql.exec("DELETE FROM sessions WHERE expires_at <= ?", Date.now());
    this.ctx.storage.sql.exec("INSERT OR REPLACE INTO sessions VALUES (?, ?)", id, expiresAt);
    return id;
  }

  isLive(id: string): boolean {
    const query = "SELECT 1 FROM sessions WHERE id = ? AND expires_at > ?";
    return this.ctx.storage.sql.exec(query, id, Date.now()).toArray().length > 0;
  }

  end(id: string): void {
    this.ctx.storage.sql.exec("DELETE FROM sessions WHERE id = ?", id);
  }
}
