import { markedForExcel } from "../../../model/csv/write.ts";
import { exportGraph, FORMATS, type FormatName } from "../../../model/exports/formats.ts";
import { projectRun, type ViewOfCrawl } from "../../../model/graph/project.ts";
import { Refusal } from "../../../model/problem.ts";
import { whyNotGraded } from "../../../model/reports/audit/checked.ts";
import { type RuleRun, type RuleSettings, runRules } from "../../../model/rules/run.ts";
import type { Stop } from "../../../model/store/crawl-data.ts";
import { indexCrawl } from "../../../model/store/crawl-index.ts";
import { inSteps } from "../../in-steps.ts";
import { readValue, writeValue } from "../../named-values.ts";
import { textStream } from "../../text-stream.ts";
import type { SqlStore } from "../store/sql-store.ts";
import { storeFindings } from "./finding-list.ts";
import { StoredLightGraph } from "./stored-light-graph.ts";

interface Derived {
  /** The state of the crawl that it is derived from. */
  key: string;
  run: Promise<RuleRun>;
  view: Promise<ViewOfCrawl>;
}

/** The graph and the findings of a job. Deriving them takes seconds for a large site, so they are kept until the crawl changes. */
export class JobResults {
  readonly #sql: SqlStorage;
  readonly #store: SqlStore;
  readonly #settings: () => RuleSettings | undefined;
  readonly #stopSoFar: () => Stop;
  #latest: Derived | undefined;
  #writing: Promise<StoredLightGraph> | undefined;
  #storing: Promise<unknown> = Promise.resolve();

  constructor(
    sql: SqlStorage,
    store: SqlStore,
    settings: () => RuleSettings | undefined,
    stopSoFar: () => Stop,
  ) {
    this.#sql = sql;
    this.#store = store;
    this.#settings = settings;
    this.#stopSoFar = stopSoFar;
  }

  /** The graph as it stands now. It does not change while it is read. */
  view(): Promise<ViewOfCrawl> {
    return this.#current().view;
  }

  /** The rules as they were applied for that graph. */
  run(): Promise<RuleRun> {
    return this.#current().run;
  }

  async export(format: FormatName, forExcel = false): Promise<ReadableStream<Uint8Array>> {
    const pieces = exportGraph(await this.view(), format);
    return textStream(forExcel && FORMATS[format].mediaType === "text/csv" ? markedForExcel(pieces) : pieces);
  }

  /** Refuses a crawl that cannot be graded. */
  assertGradable(): void {
    const reason = whyNotGraded({ options: this.#store.start?.options ?? {}, stop: this.#stop });
    if (reason) throw new Refusal(409, reason);
  }

  /** Brings the findings table up to date, then reads from it before it can change again. */
  withFindings<Result>(read: () => Result): Promise<Result> {
    const reading = this.#storing.then(async () => {
      const { revision, start } = this.#store;
      if (start && readValue(this.#sql, "findings") !== revision) {
        writeValue(this.#sql, "findings", null);
        await inSteps(storeFindings(this.#sql, (await this.view()).findings()));
        writeValue(this.#sql, "findings", revision);
      }
      return read();
    });
    this.#storing = reading.catch(() => {});
    return reading;
  }

  /** The light graph as the crawl stands now. While the job runs, those who ask at about the same time share one. */
  async lightGraph(): Promise<StoredLightGraph> {
    const shared = await this.#writing;
    if (shared && this.#stop === "running") return shared;
    const stored = StoredLightGraph.latest(this.#sql);
    if (stored?.key === this.#key) return stored;
    this.#writing ??= this.#write().finally(() => (this.#writing = undefined));
    return this.#writing;
  }

  /** The light graph that was last given out, even if the crawl has gone on since. */
  async lastLightGraph(): Promise<StoredLightGraph> {
    return StoredLightGraph.latest(this.#sql) ?? this.lightGraph();
  }

  async #write(): Promise<StoredLightGraph> {
    const { key, run, view } = this.#current();
    return inSteps(StoredLightGraph.write(this.#sql, key, { index: (await run).index, view: await view }));
  }

  get #stop(): Stop {
    return this.#store.end?.stop ?? this.#stopSoFar();
  }

  get #key(): string {
    return `${this.#store.revision} ${this.#stop}`;
  }

  #current(): Derived {
    if (!this.#store.start) throw new Refusal(409, "The job has no pages yet. Its state says why.");
    const [key, stop] = [this.#key, this.#stop];
    if (this.#latest?.key === key) return this.#latest;
    const run = inSteps(indexCrawl(this.#store.snapshot())).then((index) =>
      inSteps(runRules(index, this.#settings())),
    );
    this.#latest = { key, run, view: run.then((applied) => inSteps(projectRun(applied, stop))) };
    return this.#latest;
  }
}
