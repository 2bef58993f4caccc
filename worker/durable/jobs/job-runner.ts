import { secretsIn } from "../../crawl/options/access.ts";
import { OutageWatch } from "../../crawl/outage/watch.ts";
import type { Session, Setup } from "../../crawl/visit/session.ts";
import { isActive, isOver, type Job, type JobState } from "../../model/jobs/job.ts";
import { MOST_WHOLE } from "../../model/light/light-graph.ts";
import { type ProblemCode, problemOf, Refusal } from "../../model/problem.ts";
import type { RuleSettings } from "../../model/rules/run.ts";
import { withExtractAsField } from "../../model/store/stored-extract.ts";
import { migrate } from "../migrate.ts";
import { readValue, writeValue } from "../named-values.ts";
import { settingsOf } from "../settings.ts";
import { type Connection, connect, crawlSlice, isUsable } from "./connection.ts";
import {
  type JobAccess,
  type JobRecord,
  type JobRequest,
  RateGauge,
  stopSoFar,
  toJob,
  withoutSecrets,
} from "./job-record.ts";
import { JobSecrets } from "./job-secrets.ts";
import { JobResults } from "./results/job-results.ts";
import { JOB_SCHEMA } from "./store/schema.ts";
import { SqlStore } from "./store/sql-store.ts";

/** A job fails once this many slices in a row have died without a commit, since it would go on dying for ever. */
const MOST_CRASHES = 5;
const CRASH_WAIT_MS = 2000;

/** What a job has in its Durable Object's storage. */
export interface StoredJob {
  sql: SqlStorage;
  record: JobRecord;
  secrets: JobSecrets;
  store: SqlStore;
  results: JobResults;
}

/** What differs between the kinds of job: a plain crawl, and a scan. */
export interface JobPlan {
  /** How long the job is kept once it no longer runs. */
  lifetimeMs: number;
  /** What its crawl has, and what its rules are given, beyond what its options say. */
  setup?(job: StoredJob, access: JobAccess): Partial<Setup>;
  ruleSettings?(job: StoredJob): RuleSettings;
  /** Gives the empty store its first entries. */
  open(job: StoredJob, session: Session): Promise<void>;
  /** Runs after the last commit and before the job is done. If it is interrupted, it runs again. */
  conclude(job: StoredJob): Promise<void>;
  /** Runs after the job has been deleted. */
  removed?(id: string): Promise<void>;
}

/**
 * Runs a crawl from a Durable Object's alarms, a slice at a time. Commits are saved with a checkpoint, so an
 * alarm that is killed at any moment and run again neither loses a page nor records one twice.
 */
export class JobRunner {
  readonly #storage: DurableObjectStorage;
  readonly #env: Env;
  readonly #plan: JobPlan;
  /** Undefined until the job is created, so that a request for an unknown job stores nothing. */
  #stored: StoredJob | undefined;
  #connection: Connection | undefined;
  #watch: OutageWatch | undefined;
  #sliceBeganAt: number | undefined;
  readonly #gauge = new RateGauge();

  constructor(storage: DurableObjectStorage, env: Env, plan: JobPlan) {
    this.#storage = storage;
    this.#env = env;
    this.#plan = plan;
    if (storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'facts'").toArray().length > 0)
      this.#load();
  }

  get exists(): boolean {
    return this.#stored !== undefined;
  }

  get stored(): StoredJob {
    if (!this.#stored) throw new Refusal(404, "There is no such job. It may have expired, or been deleted.");
    return this.#stored;
  }

  /** For a reader of the tables themselves. */
  get saved(): StoredJob {
    this.stored.store.save();
    return this.stored;
  }

  get job(): Job {
    const { record, store } = this.stored;
    const now = Date.now();
    const rate = record.state === "running" && !record.outage ? this.#gauge.rate(now) : 0;
    const ms = isOver(record.state) ? 0 : now - (this.#sliceBeganAt ?? now);
    return toJob(record, store, { rate, ms });
  }

  /** Does nothing more if the job exists, so a caller may repeat it. */
  async create(request: JobRequest): Promise<Job> {
    if (this.#stored) return this.job;
    migrate(this.#storage, JOB_SCHEMA);
    const credentials = secretsIn({ ...request.options, auth: request.options.auth ?? request.target.auth });
    const record: JobRecord = {
      ...request,
      credentials,
      state: "queued",
      createdAt: Date.now(),
      ms: 0,
      crashes: 0,
    };
    writeValue(this.#storage.sql, "job", { ...record, ...withoutSecrets(record) });
    this.#load();
    await this.stored.secrets.keep(request);
    return this.#become("queued");
  }

  async status(): Promise<Job> {
    // Should the platform have given up on the alarm, a request for the state sets it again.
    const stalled = isActive(this.stored.record.state) && this.#sliceBeganAt === undefined;
    if (stalled && (await this.#storage.getAlarm()) === null) await this.#schedule();
    return this.job;
  }

  pause(): Promise<Job> {
    return this.#move(["queued", "running", "paused"], "paused", "pause");
  }

  /** A failed job can be resumed too, and goes on where it stopped. */
  resume(): Promise<Job> {
    if (this.#stored && isActive(this.#stored.record.state)) return this.status();
    return this.#move(["paused", "failed"], "queued", "resume");
  }

  cancel(): Promise<Job> {
    return this.#move(["queued", "running", "paused", "failed", "cancelled"], "cancelled", "cancel");
  }

  async remove(): Promise<void> {
    const { id } = this.stored.record;
    this.#disconnect();
    this.#stored = undefined;
    await this.#storage.deleteAll();
    await this.#plan.removed?.(id);
  }

  async alarm(info?: AlarmInvocationInfo): Promise<void> {
    if (!this.#stored) return;
    // The platform tries one alarm six more times at most, so the work goes to a new one, whose tries start afresh.
    if (info?.isRetry) return this.#schedule();
    const { state, expiresAt = Infinity, outage } = this.#stored.record;
    if (Date.now() >= expiresAt) await this.remove();
    else if (isActive(state) && Date.now() >= (outage?.until ?? 0)) await this.#work();
    if (this.#stored) await this.#schedule();
  }

  /** Runs one slice. The job can be paused, cancelled or deleted at any await, so its state is checked after each. */
  async #work(): Promise<void> {
    const { record, store } = this.stored;
    const crashes = record.revision === store.revision ? record.crashes + 1 : 1;
    if (crashes > MOST_CRASHES) {
      await this.#become(
        "failed",
        "The job kept being interrupted without getting further, as when a page needs more memory than there is.",
      );
      return;
    }
    // The slice counts as a crash until it has ended, since one that is killed cannot record that it was.
    this.#update({ crashes, revision: store.revision });
    this.#sliceBeganAt = Date.now();
    try {
      if (record.state === "queued") await this.#become("running");
      if (this.#isRunning && !store.end) await this.#slice();
      // A large job is explored by its light graph, which takes too long to make while someone waits for it.
      // After a crash it is left out, so that one too large for the Worker's memory cannot fail a finished crawl.
      const preparesGraph = store.nodeCount > MOST_WHOLE && crashes === 1;
      if (this.#isRunning && store.end && preparesGraph) await this.stored.results.lightGraph();
      if (this.#isRunning && store.end) await this.#plan.conclude(this.stored);
      if (this.#isRunning && store.end) await this.#become("done");
      if (this.#stored) this.#update({ crashes: 0 });
    } catch (error) {
      this.#disconnect();
      if (!this.#isRunning) return;
      const { detail, reason = detail, code } = problemOf(error);
      if (error instanceof Refusal) await this.#become("failed", reason, code);
      else await scheduler.wait(CRASH_WAIT_MS);
    } finally {
      if (this.#stored) this.#update({ ms: this.job.ms });
      this.#sliceBeganAt = undefined;
    }
  }

  async #slice(): Promise<void> {
    const { record, store, secrets } = this.stored;
    const access = await secrets.open(record);
    if (!this.#isRunning) return;
    const connection = this.#connect(access);
    const { session } = connection;
    if (!store.start) {
      await this.#plan.open(this.stored, session);
      // A login's cookies must outlive a crash, since the store is not opened again.
      if (this.#isRunning) await secrets.keepCookies(session.cookies);
    }

    if (this.#watch?.session !== session) this.#watch = new OutageWatch(store, session, record);
    const seconds = settingsOf(this.#env).SITELUME_OUTAGE_SECONDS;
    const attempt = { store, watch: this.#watch, state: record, patienceMs: seconds * 1000 };
    const { requests, state, givenUp } = await crawlSlice(attempt, connection, {
      isAbandoned: () => this.#connection !== connection,
      onCommit: () => {
        this.#gauge.count(Date.now());
        if (this.stored.record.outage) this.#update({ outage: undefined });
      },
    });
    console.log(JSON.stringify({ event: "slice", job: record.id, requests, pages: store.nodeCount }));
    if (!this.#isRunning) return;

    const { outage, standIn, lastGood } = state;
    await secrets.keepCookies(session.cookies);
    this.#update({ outage, standIn, lastGood });
    if (store.end) store.finish({ ...store.end, ms: this.job.ms });
    if (outage) this.#disconnect();
    if (!givenUp) return;
    this.#update({ stayedDown: true });
    const error = givenUp.loggedOut
      ? `The session ended: ${givenUp.reason}.`
      : `The site stayed down for ${seconds} s: ${givenUp.reason}. Resume the job once it is back.`;
    await this.#become("failed", error, givenUp.loggedOut ? "login" : "site-failed");
  }

  get #isRunning(): boolean {
    return this.#stored?.record.state === "running";
  }

  #load(): void {
    const storage = this.#storage;
    migrate(storage, JOB_SCHEMA);
    const record = withExtractAsField(readValue<JobRecord>(storage.sql, "job"));
    const store = new SqlStore(storage);
    const results = new JobResults(
      storage.sql,
      store,
      () => this.#plan.ruleSettings?.(this.stored),
      () => stopSoFar(this.stored.record),
    );
    const secrets = new JobSecrets(storage, this.#env);
    this.#stored = record && { sql: storage.sql, record, secrets, store, results };
  }

  #update(change: Partial<JobRecord>): void {
    this.stored.store.save();
    this.stored.record = { ...this.stored.record, ...change };
    writeValue(this.#storage.sql, "job", this.stored.record);
  }

  #move(from: JobState[], to: JobState, verb: string): Promise<Job> {
    const { state } = this.stored.record;
    if (from.includes(state)) return this.#become(to);
    const ended = state === "done" ? "finished" : state === "failed" ? "failed" : "been cancelled";
    throw new Refusal(409, `The job has ${ended} already, so there is nothing to ${verb}.`);
  }

  async #become(state: JobState, error?: string, code?: ProblemCode): Promise<Job> {
    const { record, store, secrets } = this.stored;
    const expiresAt = isActive(state) ? undefined : Date.now() + this.#plan.lifetimeMs;
    // A job works on for a moment after its crawl, but ends with the one duration that its graph has.
    const ending = isOver(state) && { ...withoutSecrets(record), ms: store.end?.ms ?? this.job.ms };
    this.#update({ state, error, code, expiresAt, outage: undefined, ...ending });
    if (state === "queued") this.#update({ crashes: 0, stayedDown: undefined });
    const cookies = ending ? undefined : this.#connection?.session.cookies;
    if (ending) secrets.erase();
    if (!isActive(state)) this.#disconnect();
    const { pending, ms } = this.job;
    if (state === "cancelled" && store.start && !store.end) store.finish({ stop: "cancelled", pending, ms });

    const { job } = this;
    if (cookies) await secrets.keepCookies(cookies);
    // During a slice no alarm is needed: the current one is retried if it is killed, and sets the next when it ends.
    if (this.#sliceBeganAt === undefined) await this.#schedule();

    return job;
  }

  #schedule(): Promise<void> {
    const { expiresAt, outage } = this.stored.record;
    return this.#storage.setAlarm(expiresAt ?? outage?.until ?? Date.now());
  }

  #connect(access: JobAccess): Connection {
    if (this.#connection && isUsable(this.#connection)) return this.#connection;
    this.#disconnect();
    this.#gauge.restart(Date.now());
    this.#connection = connect(this.#env, access, this.#plan.setup?.(this.stored, access));
    return this.#connection;
  }

  #disconnect(): void {
    this.#connection?.session.interrupt("cancelled");
    this.#connection = undefined;
  }
}
