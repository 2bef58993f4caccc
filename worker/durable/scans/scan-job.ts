import { healthInspector } from "../../crawl/analyse/inspector.ts";
import type { FoundLink } from "../../crawl/parse/found-links.ts";
import { openList } from "../../crawl/sources/open.ts";
import type { Inspector } from "../../crawl/visit/read.ts";
import type { Session } from "../../crawl/visit/session.ts";
import { relatingSites } from "../../model/catalogue/related-sites.ts";
import type { GradedPage, MapHealth } from "../../model/catalogue/scan.ts";
import { measuring } from "../../model/grades/measure.ts";
import { scanning } from "../../model/health/scan.ts";
import { Refusal } from "../../model/problem.ts";
import { DAY_MS } from "../../model/time.ts";
import { type Attempt, attempt } from "../attempt.ts";
import { catalogue } from "../catalogue/catalogue.ts";
import type { ScanRequest, ScanSpec } from "../catalogue/scheduler/scan-request.ts";
import type { ScanJobStatus } from "../catalogue/scheduler/turns.ts";
import { inSteps } from "../in-steps.ts";
import { CrawlJob } from "../jobs/crawl-job.ts";
import type { Listing } from "../listing.ts";
import { readValue, writeValue } from "../named-values.ts";
import { type GradedPageQuery, listGradedPages, mapHealth, storingHealth } from "./graded-pages.ts";
import { addPageSpeed } from "./pagespeed.ts";
import { outageOfList, sendFindings, sendMatches } from "./send.ts";
import { throttled } from "./throttled.ts";

/** The catalogue says when a scan is deleted. */
const FOR_EVER_MS = 36_500 * DAY_MS;

/** A job that inspects its pages, and reports to the catalogue once the last is stored. */
export class ScanJob extends CrawlJob {
  async start({ brief, ...order }: ScanRequest): Promise<void> {
    // `create` has made the tables before it first waits, so the brief is stored with them.
    const creating = this.create(order);
    if (!readValue(this.held.sql, "brief")) writeValue(this.held.sql, "brief", brief);
    if ((await creating).state === "paused") await this.resume();
  }

  async look(): Promise<ScanJobStatus | undefined> {
    const status = await this.status();
    return status.problem ? undefined : { job: status.value, refused: readValue(this.held.sql, "refused") };
  }

  gradedPages(query: GradedPageQuery): Promise<Attempt<Listing<GradedPage>>> {
    return attempt(() => listGradedPages(this.held.sql, query));
  }

  health(): Promise<Attempt<MapHealth>> {
    return attempt(() => inSteps(mapHealth(this.held.sql, this.held.store.nodeCount)));
  }

  /** The catalogue looks at its scans by itself. */
  protected override async changed(): Promise<void> {}

  protected override lifetimeMs(): number {
    return FOR_EVER_MS;
  }

  protected override inspectors(): Inspector[] {
    return this.#brief.isList ? [] : [throttled(healthInspector(this.#brief.audits))];
  }

  protected override async open(session: Session): Promise<void> {
    const { record, sql } = this.held;
    try {
      await (this.#brief.isList ? this.#openList(session) : super.open(session));
    } catch (error) {
      if (!(error instanceof Refusal) || session.interruption) throw error;
      const { status } = error.problem;
      // A robots.txt that answers 5xx closes a site to crawlers, but the reason is that the site is down.
      const isDown =
        status >= 500 || (status === 403 && (await session.robots(record.target.url)).errorStatus);
      writeValue(sql, "refused", isDown ? "unreachable" : "failed");
      throw error;
    }
  }

  protected override async conclude(): Promise<void> {
    const { sql, store, record, report } = this.held;
    const { profile, profileName, audits, isList, site, scan: id } = this.#brief;
    const ask = catalogue(this.env);
    const sender = { scan: id, job: record.id };
    const outage = isList && outageOfList(store);
    if (outage) return ask("concludeUnreachable", sender, outage);

    const scan = await inSteps(scanning(store.snapshot(), { now: Date.now() }));
    const measured = await inSteps(measuring(scan, audits));
    await inSteps(storingHealth(sql, scan, profile));
    const { measurements, notes } = await addPageSpeed(this.env, sender, site, measured);
    await sendMatches(ask, sender, store, audits);
    const unjudged = await sendFindings(ask, sender, store, (await report.view()).findings());
    const stop = store.end?.stop ?? "complete";
    if (stop !== "complete")
      notes.push(`The crawl stopped at its limit of ${stop}, so only part of the site is graded.`);
    const related = await inSteps(relatingSites(store));
    await ask("concludeScan", sender, { measurements, profile, profileName, stop, related, notes, unjudged });
  }

  get #brief(): ScanSpec {
    const brief = readValue<ScanSpec>(this.held.sql, "brief");
    if (!brief) throw new Error("The scan has no brief");
    return brief;
  }

  async #openList(session: Session): Promise<void> {
    const urls = await catalogue(this.env)("listedUrls", this.#brief.site);
    const links = urls.map((listed, at): FoundLink => {
      const [url = "", ...fragment] = listed.split("#");
      return { url, fragment: fragment.join("#"), kind: "listed", line: at + 1, text: "" };
    });
    // The list is an entry too, and must not share its name with one of its URLs.
    openList(this.held.store, session, `list of ${this.held.record.target.url}`, links);
  }
}
