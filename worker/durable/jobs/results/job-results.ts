import { finding } from "../../../model/findings/findings.ts";
import type { GraphView } from "../../../model/graph/graph.ts";
import { viewOfSurvey } from "../../../model/graph/project.ts";
import { Refusal } from "../../../model/problem.ts";
import { surveying } from "../../../model/store/crawl-index.ts";
import { inSteps } from "../../in-steps.ts";
import { readValue, writeValue } from "../../named-values.ts";
import type { SqlStore } from "../store/sql-store.ts";
import { storingFindings } from "./finding-list.ts";

/** What is derived from a job's whole site, which takes seconds for a large one and so is done in steps, and once. */
export class JobResults {
  readonly #sql: SqlStorage;
  readonly #store: SqlStore;
  #view: { revision: string; view: Promise<GraphView> } | undefined;
  #storing: Promise<unknown> = Promise.resolve();

  constructor(sql: SqlStorage, store: SqlStore) {
    this.#sql = sql;
    this.#store = store;
  }

  /** The graph as it stands now. It does not change while it is read. */
  view(): Promise<GraphView> {
    const { revision, start } = this.#store;
    if (!start) throw new Refusal(409, "The job has no pages yet. Its state says why.");
    if (this.#view?.revision !== revision) this.#view = { revision, view: this.#build() };
    return this.#view.view;
  }

  /** Brings the findings table up to date, then reads from it before it can change again. */
  withFindings<Result>(read: () => Result): Promise<Result> {
    const reading = this.#storing.then(async () => {
      const { revision, start } = this.#store;
      if (start && readValue(this.#sql, "findings") !== revision) {
        writeValue(this.#sql, "findings", null);
        await inSteps(storingFindings(this.#sql, (await this.view()).findings()));
        writeValue(this.#sql, "findings", revision);
      }
      return read();
    });
    this.#storing = reading.catch(() => {});
    return reading;
  }

  async #build(): Promise<GraphView> {
    const index = await inSteps(surveying(this.#store.snapshot()));
    const found = await inSteps(finding(index));
    return viewOfSurvey(index, () => found);
  }
}
