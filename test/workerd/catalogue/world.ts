import { CatalogueDb } from "../../../worker/durable/catalogue/db.ts";
import { OPERATIONS } from "../../../worker/durable/catalogue/operations.ts";
import { CATALOGUE_SCHEMA } from "../../../worker/durable/catalogue/schema.ts";
import { TASKS } from "../../../worker/durable/catalogue/task-runner.ts";
import { nextTickAt, tick } from "../../../worker/durable/catalogue/tick.ts";
import { migrate } from "../../../worker/durable/migrate.ts";
import { settingsSchema } from "../../../worker/durable/settings.ts";
import { coverFinder } from "../../../worker/model/catalogue/set-aside.ts";
import { withStorage } from "../storage.ts";

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
export const MONDAY = Date.parse("2027-01-04T00:00:00Z");
export const HOOK = { SITELUME_WEBHOOK_URL: "https://hook.test/", SITELUME_WEBHOOK_SECRET: "secret" };

const PAGES_A_SECOND = 100;

/**
 * A catalogue on real SQLite, whose clock moves only when a test says so. Its scans crawl a hundred
 * pages a second of what `web[host]` describes: `{ pages, broken, unlabelled, untitled, version, rules, down, stuck }`.
 * `statuses[url]` is what a recheck or the webhook is answered, 404 by default.
 */
export function inWorld(variables, story) {
  return withStorage((storage) => {
    migrate(storage, CATALOGUE_SCHEMA);
    return story(new World(storage, settingsSchema.parse(variables)));
  });
}

class World {
  now = MONDAY;
  web = {};
  statuses = {};
  requests = [];
  jobs = new Map();
  mostAtOnce = 0;
  beforeConcluding = () => {};
  afterFindings = () => {};

  constructor(storage, settings) {
    this.db = new CatalogueDb(storage, settings, () => this.now);
  }

  ask = (name, ...values) => this.db.atomically(() => OPERATIONS[name](this.db, ...values));
  list = (name, ...values) => this.ask(name, ...values.slice(0, -1), { limit: 1000, ...values.at(-1) }).items;
  scans = (id) => this.list("listScans", id, {}).reverse();
  alerts = () => this.list("listAlerts", {}).reverse();

  add(host, site = {}, fields = {}) {
    this.web[host] = site;
    return this.ask("addSite", { url: { url: `https://${host}/`, schemeGiven: true }, ...fields }).id;
  }

  async scan(id) {
    this.ask("scanSite", id);
    await this.pass(MINUTE);
  }

  /** Runs each alarm that falls within the time. */
  async pass(ms) {
    const end = this.now + ms;
    for (let next = nextTickAt(this.db); next <= end; next = nextTickAt(this.db)) {
      this.#crawlUntil(next);
      await tick(this.db, this.#scanJob, async (kind) => {
        const { db } = this;
        const catalogue = new Proxy(
          {},
          {
            get:
              (_, name) =>
              (...values) =>
                this.ask(name, ...values),
          },
        );
        while (
          await TASKS[kind]({
            catalogue,
            jobs: this.#scanJob,
            transport: this.#transport,
            settings: db.settings,
            now: db.now,
          })
        );
      });
      const running = [...this.jobs.values()].filter(({ state }) => state === "running");
      this.mostAtOnce = Math.max(this.mostAtOnce, running.length);
    }
    this.#crawlUntil(end);
  }

  #crawlUntil(time) {
    const seconds = (time - this.now) / 1000;
    this.now = time;
    for (const job of this.jobs.values()) {
      const site = this.web[new URL(job.request.target.url).host];
      job.waiting = site.down && job.state === "running" ? { reason: "No connection" } : undefined;
      if (job.state !== "running" || site.down || site.stuck) continue;
      job.pages += seconds * PAGES_A_SECOND;
      if (job.pages >= (site.pages ?? 10)) this.#conclude(job, site);
    }
  }

  #conclude(
    job,
    { broken = [], unlabelled = 0, untitled = [], version = 1, rules = ["broken", "image-alt"] },
  ) {
    const { id, spec, target } = job.request;
    const sender = { scan: spec.scan, job: id };
    const from = [{ url: target.url, line: 1, text: "" }];
    const findings = broken.map((url) => ({
      kind: "broken",
      severity: "error",
      url,
      message: "404 Not Found",
      from,
      referrers: 1,
    }));
    if (unlabelled && rules.includes("image-alt")) {
      findings.push({
        kind: "image-alt",
        severity: "warning",
        url: target.url,
        message: "No alt",
        from,
        referrers: 1,
      });
    }
    for (const url of untitled)
      findings.push({ kind: "title", severity: "warning", url, message: "No title", from, referrers: 1 });
    job.measure = (covers) => {
      const coverOf = coverFinder(covers);
      const open = (kind) => findings.filter((finding) => finding.kind === kind && !coverOf(finding)).length;
      const counts = { broken: open("broken"), "image-alt": unlabelled * open("image-alt") };
      const histograms = Object.fromEntries(rules.map((rule) => [rule, [[counts[rule], 1]]]));
      return { version, pages: 1, histograms, samples: {} };
    };
    const covers = this.ask("coversOf", spec.site);
    const totals = spec.audits.map((audit) => ({ id: audit.id, pages: 0, matches: 0 }));
    const measurements = job.measure(covers);
    this.beforeConcluding(sender, spec.site);
    // Twice, as after a crash between the report and the job's end.
    for (const _ of [1, 2]) this.ask("recordFindings", sender, findings);
    this.afterFindings(sender);
    for (const _ of [1, 2])
      this.ask("concludeScan", sender, {
        ...spec,
        measurements,
        totals,
        partial: null,
        rules,
        stop: "complete",
        related: [],
        notes: [],
        kept: [],
        dropped: [],
        foundLate: [],
        sawMoreOf: [],
        landmarks: [],
        standIn: null,
        incidents: this.web[new URL(target.url).host].incidents ?? [],
        setAside: covers.map((cover) => cover.id),
        gaps: { keys: [], hidesFindings: false },
      });
    job.state = "done";
  }

  #scanJob = (id) => ({
    start: async (request) =>
      void this.jobs.set(id, { request, pages: 0, ...this.jobs.get(id), state: "running" }),
    status: async () =>
      this.jobs.has(id) ? { job: { ...this.jobs.get(id), pending: 1, unchecked: 0 } } : undefined,
    pause: async () => void Object.assign(this.jobs.get(id), { state: "paused" }),
    regrade: async (covers) => this.jobs.get(id).measure(covers),
    discard: async () => void this.jobs.delete(id),
  });

  #transport = async ({ url, headers, body }) => {
    this.requests.push({ url, headers, body, at: this.now });
    return {
      kind: "incoming",
      status: this.statuses[url] ?? 404,
      header: () => undefined,
      setCookies: [],
      async *body() {},
    };
  };
}
