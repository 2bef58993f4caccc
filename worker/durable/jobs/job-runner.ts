import { DurableObject } from "cloudflare:workers";
import type { Options } from "../../crawl/options/options.ts";
import type { Target } from "../../crawl/options/target.ts";
import { openSite } from "../../crawl/sources/open.ts";
import type { Inspector } from "../../crawl/visit/read.ts";
import type { Session } from "../../crawl/visit/session.ts";
import { isActive, type Job, type JobState } from "../../model/jobs/job.ts";
import { problemOf, Refusal } from "../../model/problem.ts";
import { DAY_MS } from "../../model/time.ts";
import { type Attempt, attempt } from "../attempt.ts";
import { migrate } from "../migrate.ts";
import { readValue, writeValue } from "../named-values.ts";
import { settingsOf } from "../settings.ts";
import { type Connection, connect, isUsable } from "./connection.ts";
import { type JobRecord, toJob, withoutSecrets } from "./job-record.ts";
import { afterOutage, OutageWatch } from "./outage.ts";
import { RateGauge } from "./rate-gauge.ts";
import { JobResults } from "./results/job-results.ts";
import { crawlSlice } from "./slice.ts";
import { JOB_SCHEMA } from "./store/schema.ts";
import { SqlStore } from "./store/sql-store.ts";

/** A slice that dies this often without a commit would do so for ever. */
const MOST_CRASHES = 20;
const CRASH_WAIT_MS = 2000;

export interface JobRequest {
  id: string;
  target: Target;
  options: Options;
}

interface Held {
  sql: SqlStorage;
  record: JobRecord;
  store: SqlStore;
  report: JobResults;
}

/**
 * The life of a crawl that is driven by alarms, a slice at a time. Every commit is a checkpoint, so
 * an alarm that is killed at any moment and run again loses and doubles nothing.
 */
export abstract class DurableCrawl extends DurableObject<Env> {
  /** Undefined until the job is created, so that asking after an unknown one stores nothing. */
  #held: Held | undefined;
  #connection: Connection | undefined;
  #sliceBeganAt: number | undefined;
  readonly #gauge = new RateGauge();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    if (ctx.storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'facts'").toArray().length > 0)
      this.#load();
  }

  /** Told after each change of state, and of deletion with undefined. */
  protected abstract changed(id: string, job: Job | undefined): Promise<void>;

  protected inspectors(): Inspector[] {
    return [];
  }

  /** Begins the empty store. */
  protected async open(session: Session): Promise<void> {
    await openSite(this.held.store, session, this.held.record.target);
  }

  /** Runs after the last commit and before the job is done; again, if it is interrupted. */
  protected async conclude(): Promise<void> {
    await this.held.report.withFindings(() => {});
  }

  /** How long a job that no longer runs is kept. */
  protected lifetimeMs(): number {
    return settingsOf(this.env).SITELUME_JOB_DAYS * DAY_MS;
  }

  protected get held(): Held {
    if (!this.#held) throw new Refusal(404, "There is no such job. It may have expired, or been deleted.");
    return this.#held;
  }

  protected get job(): Job {
    const { record, store } = this.held;
    const now = Date.now();
    const rate = record.state === "running" && !record.outage ? this.#gauge.rate(now) : 0;
    return toJob(record, store, { rate, ms: now - (this.#sliceBeganAt ?? now) });
  }

  /** Does nothing more if the job exists, so a caller may repeat it. */
  async create({ id, target, options }: JobRequest): Promise<Job> {
    if (this.#held) return this.job;
    migrate(this.ctx.storage, JOB_SCHEMA);
    const record: JobRecord = {
      id,
      target,
      options,
      state: "queued",
      createdAt: Date.now(),
      ms: 0,
      crashes: 0,
    };
    writeValue(this.ctx.storage.sql, "job", record);
    this.#load();
    return this.#become("queued");
  }

  status(): Promise<Attempt<Job>> {
    return attempt(async () => {
      // The platform gives up on an alarm after six failures. Whoever looks at the job revives it.
      const stalled = isActive(this.held.record.state) && this.#sliceBeganAt === undefined;
      if (stalled && (await this.ctx.storage.getAlarm()) === null) await this.#schedule();
      return this.job;
    });
  }

  pause(): Promise<Attempt<Job>> {
    return this.#move(["queued", "running", "paused"], "paused");
  }

  /** Also gives a failed job another go, from where it stopped. */
  resume(): Promise<Attempt<Job>> {
    if (this.#held && isActive(this.#held.record.state)) return this.status();
    return this.#move(["paused", "failed"], "queued");
  }

  cancel(): Promise<Attempt<Job>> {
    return this.#move(["queued", "running", "paused", "failed", "cancelled"], "cancelled");
  }

  remove(): Promise<Attempt<void>> {
    return attempt(async () => {
      const { id } = this.held.record;
      this.#disconnect();
      this.#held = undefined;
      await this.ctx.storage.deleteAll();
      await this.changed(id, undefined);
    });
  }

  override async alarm(): Promise<void> {
    if (!this.#held) return;
    const { state, expiresAt = Infinity, outage } = this.#held.record;
    if (Date.now() >= expiresAt) await this.remove();
    else if (isActive(state) && Date.now() >= (outage?.until ?? 0)) await this.#work();
    if (this.#held) await this.#schedule();
  }

  async #work(): Promise<void> {
    const { record, store } = this.held;
    const crashes = record.revision === store.revision ? record.crashes + 1 : 1;
    if (crashes > MOST_CRASHES) {
      await this.#become("failed", "The job kept being interrupted without getting further.");
      return;
    }
    this.#update({ crashes, revision: store.revision });
    this.#sliceBeganAt = Date.now();
    try {
      if (record.state === "queued") await this.#become("running");
      if (this.#isRunning && !store.end) await this.#slice();
      if (this.#isRunning && store.end) await this.conclude();
      if (this.#isRunning && store.end) await this.#become("done");
      if (this.#held) this.#update({ crashes: 0 });
    } catch (error) {
      this.#disconnect();
      if (!this.#isRunning) return;
      const { detail } = problemOf(error);
      if (error instanceof Refusal) await this.#become("failed", detail);
      else await scheduler.wait(CRASH_WAIT_MS);
    } finally {
      this.#bankTime();
    }
  }

  async #slice(): Promise<void> {
    const { record, store } = this.held;
    const connection = this.#connect();
    const { session } = connection;
    if (!store.start) {
      await this.open(session);
      // A login's cookies must outlive a crash, since the store is not opened again.
      this.#update({ cookies: session.cookies.save() });
    }

    const [home] = store.nodes();
    const watch = home && new OutageWatch(session, home.url, record.lastGood);
    const requests = await crawlSlice(store, connection, {
      visit: watch?.visit,
      isAbandoned: () => this.#connection !== connection,
      onCommit: () => {
        this.#gauge.count(Date.now());
        if (this.held.record.outage) this.#update({ outage: undefined });
      },
    });
    console.log(JSON.stringify({ event: "slice", job: record.id, requests, pages: store.nodeCount }));
    if (!this.#isRunning) return;

    this.#update({ cookies: session.cookies.save(), lastGood: watch?.lastGood });
    if (store.end) store.finish({ ...store.end, ms: this.job.ms });
    if (watch?.reason) await this.#waitOut(watch.reason);
  }

  async #waitOut(reason: string): Promise<void> {
    const seconds = settingsOf(this.env).SITELUME_OUTAGE_SECONDS;
    const wait = afterOutage(this.held.record, reason, Date.now(), seconds * 1000);
    if (wait) return this.#update(wait);
    await this.#become(
      "failed",
      `The site stayed down for ${seconds} s: ${reason}. Resume the job once it is back.`,
    );
  }

  get #isRunning(): boolean {
    return this.#held?.record.state === "running";
  }

  #load(): void {
    const { storage } = this.ctx;
    migrate(storage, JOB_SCHEMA);
    const record = readValue<JobRecord>(storage.sql, "job");
    const store = new SqlStore(storage);
    this.#held = record && { sql: storage.sql, record, store, report: new JobResults(storage.sql, store) };
  }

  #update(change: Partial<JobRecord>): void {
    this.held.record = { ...this.held.record, ...change };
    writeValue(this.ctx.storage.sql, "job", this.held.record);
  }

  #bankTime(): void {
    if (this.#held) this.#update({ ms: this.job.ms });
    this.#sliceBeganAt = undefined;
  }

  #move(from: JobState[], to: JobState): Promise<Attempt<Job>> {
    return attempt(() => {
      const { state } = this.held.record;
      if (!from.includes(state)) throw new Refusal(409, `The job is ${state}, so it cannot become ${to}.`);
      return this.#become(to);
    });
  }

  async #become(state: JobState, error?: string): Promise<Job> {
    const { record, store } = this.held;
    const expiresAt = isActive(state) ? undefined : Date.now() + this.lifetimeMs();
    const isOver = state === "done" || state === "cancelled";
    this.#update({ state, error, expiresAt, outage: undefined, ...(isOver && withoutSecrets(record)) });
    if (state === "queued") this.#update({ crashes: 0 });
    const cookies = isOver ? undefined : this.#connection?.session.cookies;
    if (cookies) this.#update({ cookies: cookies.save() });
    if (!isActive(state)) this.#disconnect();
    const { pending, ms } = this.job;
    if (state === "cancelled" && store.start && !store.end) store.finish({ stop: "cancelled", pending, ms });

    const { job } = this;
    // A slice under way is itself an alarm, which runs again at once if it is killed, and schedules when it ends.
    if (this.#sliceBeganAt === undefined) await this.#schedule();
    await this.changed(record.id, job);
    return job;
  }

  #schedule(): Promise<void> {
    const { expiresAt, outage } = this.held.record;
    return this.ctx.storage.setAlarm(expiresAt ?? outage?.until ?? Date.now());
  }

  #connect(): Connection {
    if (this.#connection && isUsable(this.#connection)) return this.#connection;
    this.#disconnect();
    this.#gauge.restart(Date.now());
    this.#connection = connect(this.env, this.held.record, this.inspectors());
    return this.#connection;
  }

  #disconnect(): void {
    this.#connection?.session.interrupt("cancelled");
    this.#connection = undefined;
  }
}
