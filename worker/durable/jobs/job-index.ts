import { DurableObject } from "cloudflare:workers";
import { type Attempt, attempt } from "../attempt.ts";
import { type Listing, listRows, type Paging } from "../listing.ts";
import { migrate } from "../migrate.ts";

const INDEX_SCHEMA = ["CREATE TABLE jobs (place INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE)"];

export function jobIndex(env: Env): DurableObjectStub<JobIndex> {
  return env.JOB_INDEX.getByName("jobs");
}

/** Which jobs there are, since Durable Objects cannot be listed. All else about a job is the job's to say. */
export class JobIndex extends DurableObject<Env> {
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
  list(paging: Paging): Promise<Attempt<Listing<{ id: string }>>> {
    const query = { columns: "id", table: "jobs", filters: [], order: "place DESC" };
    return attempt(() => listRows<{ id: string }>(this.ctx.storage.sql, query, paging));
  }
}
