import { type Listing, listRows, type Paging } from "../listing.ts";
import { migrate } from "../migrate.ts";
import { type Remote, RemoteObject, remote } from "../rpc.ts";

const INDEX_SCHEMA = ["CREATE TABLE jobs (place INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE)"];

export function jobIndex(env: Env): Remote<JobIndex> {
  return remote(env.JOB_INDEX, "jobs");
}

/** Keeps the ids of the jobs, since Durable Objects cannot be listed. Everything else is stored by each job. */
export class JobIndex extends RemoteObject {
  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    migrate(ctx.storage, INDEX_SCHEMA);
  }

  add(id: string): void {
    this.ctx.storage.sql.exec("INSERT INTO jobs (id) VALUES (?)", id);
  }

  forget(id: string): void {
    this.ctx.storage.sql.exec("DELETE FROM jobs WHERE id = ?", id);
  }

  /** Newest first. */
  list(paging: Paging): Listing<{ id: string }> {
    return listRows(this.ctx.storage.sql, { columns: "id", table: "jobs", order: "place DESC" }, paging);
  }
}
