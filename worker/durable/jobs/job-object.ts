import { markedForExcel } from "../../model/csv/write.ts";
import type { FormatName } from "../../model/exports/formats.ts";
import type { LinksOfPage, ResourceUsers } from "../../model/light/schema.ts";
import { faultsCsv } from "../../model/reports/audit/faults.ts";
import {
  DEFAULT_YARDSTICK,
  type SiteGrades,
  siteGradesOf,
  type Yardstick,
} from "../../model/reports/audit/site-grades.ts";
import type { RuleRun } from "../../model/rules/run.ts";
import { inSteps } from "../in-steps.ts";
import { RemoteObject } from "../rpc.ts";
import { textStream } from "../text-stream.ts";
import type { JobRunner } from "./job-runner.ts";
import { findPage, thumbnailOfPage } from "./results/page-report.ts";

/** What jobs and scans have in common: an alarm that crawls, and the graph of what was crawled. */
export abstract class JobObject extends RemoteObject {
  protected abstract readonly runner: JobRunner;
  readonly #grades = new WeakMap<RuleRun, Promise<SiteGrades>>();

  override alarm(info?: AlarmInvocationInfo): Promise<void> {
    return this.runner.alarm(info);
  }

  /** What its grades are made from. */
  protected async grading(): Promise<Yardstick & { run: RuleRun }> {
    const { results } = this.runner.stored;
    results.assertGradable();
    return { ...DEFAULT_YARDSTICK, run: await results.run() };
  }

  graph(format: FormatName, forExcel = false): Promise<ReadableStream<Uint8Array>> {
    return this.runner.stored.results.export(format, forExcel);
  }

  async grades(): Promise<SiteGrades> {
    const { run, ...yardstick } = await this.grading();
    const grades = this.#grades.get(run) ?? inSteps(siteGradesOf(run, yardstick));
    this.#grades.set(run, grades);
    return grades;
  }

  async faults(): Promise<ReadableStream<Uint8Array>> {
    const { run, profile } = await this.grading();
    return textStream(markedForExcel(faultsCsv(run, profile)));
  }

  async lightGraph(): Promise<ReadableStream<Uint8Array>> {
    return (await this.runner.stored.results.lightGraph()).json();
  }

  thumbnail(url: string): Uint8Array {
    const { store } = this.runner.stored;
    return thumbnailOfPage(store, findPage(store, url));
  }

  async linksOf(page: number): Promise<LinksOfPage> {
    return inSteps((await this.runner.stored.results.lastLightGraph()).linksOf(page));
  }

  async usersOf(resource: number): Promise<ResourceUsers> {
    return inSteps((await this.runner.stored.results.lastLightGraph()).usersOf(resource));
  }
}
