import type { FormatName } from "../../../model/exports/formats.ts";
import { FORMATS } from "../../../model/exports/formats.ts";
import { finding } from "../../../model/findings/findings.ts";
import type { GraphView } from "../../../model/graph/graph.ts";
import { viewOfSurvey } from "../../../model/graph/project.ts";
import { Refusal } from "../../../model/problem.ts";
import { surveying } from "../../../model/store/crawl-index.ts";
import { inSteps } from "../../in-steps.ts";
import { readValue, writeValue } from "../../named-values.ts";
import { textStream } from "../../text-stream.ts";
import type { SqlStore } from "../store/sql-store.ts";
import { storingFindings } from "./finding-list.ts";

/** The graph and the findings of a job. Deriving them takes seconds for a large site, so they are kept until the crawl changes. */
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

  async export(format: FormatName): Promise<ReadableStream<Uint8Array>> {
    return textStream(FORMATS[format].write(await this.view()));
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
