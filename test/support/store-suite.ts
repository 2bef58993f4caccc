import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CommitBuilder } from "../../worker/crawl/frontier/commit-builder.ts";
import { crawl } from "../../worker/crawl/frontier/crawl.ts";
import { FULL_LIMITS } from "../../worker/crawl/options/limits.ts";
import { FULL_CRAWL, optionsSchema } from "../../worker/crawl/options/options.ts";
import { openSite } from "../../worker/crawl/sources/open.ts";
import { withTarget } from "../../worker/crawl/sources/source.ts";
import { Session } from "../../worker/crawl/visit/session.ts";
import { toGraph } from "../../worker/model/graph/graph.ts";
import { projectCrawl } from "../../worker/model/graph/project.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { ORIGIN, randomSite, timeless, transportOver } from "./random-site.ts";

export const START = {
  version: 1,
  url: `${ORIGIN}/`,
  startedAt: "2026-01-01T00:00:00Z",
  scope: null,
  options: {},
  sitemaps: [],
};
export const OK = { kind: "response", status: 200, type: "text/html", bytes: 1, ms: 1 };

export function change(store, edit) {
  const draft = new CommitBuilder(store);
  const reading = edit(draft);
  store.apply(draft.commit(reading?.links && reading));
}

/** Crawls in slices of so many visits, each with a new session and, if `reopen` gives one, a new store. */
async function crawlInSlices(first, reopen, site, options, visits) {
  const target = { url: `${ORIGIN}/0`, schemeGiven: true };
  const setup = {
    options: optionsSchema(FULL_CRAWL).parse(options),
    limits: FULL_LIMITS,
    transport: transportOver(site),
  };
  let store = first;
  while (!store.end) {
    const session = new Session(withTarget(target, setup));
    if (!store.start) await openSite(store, session, target);
    let commits = 0;
    const slice = { isFull: () => false, isAbandoned: () => commits >= visits };
    for await (const event of crawl(store, session, session, slice)) if (event.type === "commit") commits++;
    session.interrupt("cancelled");
    store = reopen(store);
  }
  return timeless(toGraph(projectCrawl(store)));
}

/** `withStore(use)` calls `use(store, reopen)` with an empty store. */
export function describeStore(name, withStore) {
  describe(name, () => {
    it("keeps a page's artifacts apart from its content, whatever their size", () =>
      withStore((store, reopen) => {
        const artifacts = { short: "", long: "é".repeat(1_200_000) };
        const builder = new CommitBuilder(store);
        const { id } = builder.add(`${ORIGIN}/`, "page");
        store.apply({ ...builder.commit({ id, content: { title: "A" }, links: [] }), artifacts });
        const stored = reopen(store);
        expect([stored.content(id), stored.artifact(id, "short"), stored.artifact(id, "other")]).toEqual([
          { title: "A" },
          "",
          undefined,
        ]);
        expect(stored.artifact(id, "long") === artifacts.long).toBe(true);
      }));

    it("finds entries by URL, whatever session id they carry", () =>
      withStore((store) => {
        change(store, (draft) => [
          draft.add(`${ORIGIN}/a?PHPSESSID=1`, "page"),
          draft.add("http://", "image"),
        ]);
        expect(store.find(`${ORIGIN}/a?PHPSESSID=2`).url).toBe(`${ORIGIN}/a?PHPSESSID=1`);
        const found = ["http://", `${ORIGIN}/A`, `${ORIGIN}/a?PHPSESSID=3`, "http://"].map((url) =>
          store.find(url),
        );
        expect(found.map((entry) => entry?.id)).toEqual([1, undefined, 0, 1]);
      }));

    it("finds each of many URLs, also after a restart", () =>
      withStore((store, reopen) => {
        const urls = Array.from({ length: 2000 }, (_, n) => `${ORIGIN}/${n}`);
        change(store, (draft) => urls.map((url) => draft.add(url, "page")));
        for (const opened of [store, reopen(store)])
          expect(urls.map((url) => opened.find(url).id)).toEqual([...urls.keys()]);
      }));

    it("says which page a link leaves as it is, however often it is asked and the page changes", () =>
      withStore((store, reopen) => {
        const url = `${ORIGIN}/a`;
        const links = [
          [url, ""],
          [url, "top"],
          [`${url}b`, ""],
          [url, ""],
          [url, "top"],
        ];
        const isIdle = (entry, fragment) =>
          entry.outcome.kind === "pending" && entry.lane !== null && (!fragment || entry.anchored);
        const answers = (opened = store) => links.map((link) => opened.idleTarget(...link, isIdle) === 0);
        const edit = (changed) =>
          change(store, (draft) => Object.assign(draft.edit(store.entry(0)), changed));
        change(store, (draft) => draft.add(url, "page"));
        expect(answers()).not.toContain(true);
        change(store, (draft) => draft.enqueue(store.entry(0), "pages"));
        expect(answers()).toEqual([true, false, false, true, false]);
        edit({ anchored: true });
        for (const opened of [store, reopen(store)])
          expect(answers(opened)).toEqual([true, true, false, true, true]);
        edit({ outcome: { kind: "skipped", why: "action" } });
        expect(answers()).not.toContain(true);
      }));

    it("knows more idle targets than it keeps in memory, and those whose URL is not ASCII", () =>
      withStore((store) => {
        const urls = [
          `${ORIGIN}/é`,
          ...Array.from({ length: 1100 }, (_, n) => `${ORIGIN}/${n}`.padEnd(8000, "x")),
        ];
        change(store, (draft) => urls.map((url) => draft.enqueue(draft.add(url, "page"), "pages")));
        expect([...urls, ...urls].map((url) => store.idleTarget(url, "", () => true))).toEqual([
          ...urls.keys(),
          ...urls.keys(),
        ]);
      }));

    it("keeps each lane in turn, and forgets an entry that moves or is settled", () =>
      withStore((store) => {
        change(store, (draft) =>
          ["a", "b", "c"].map((path) => draft.enqueue(draft.add(`${ORIGIN}/${path}`, "other"), "resources")),
        );
        change(store, (draft) => [2, 0].map((id) => draft.enqueue(store.entry(id), "pages")));
        const ids = (lane, after = 0) => store.pending(lane, after, 10).map(({ id }) => id);
        expect([ids("pages"), ids("resources"), ids("pages", store.entry(2).turn)]).toEqual([
          [2, 0],
          [1],
          [0],
        ]);

        change(store, (draft) => Object.assign(draft.edit(store.entry(2)), { outcome: OK, node: 0 }));
        expect([ids("pages"), store.pendingCount("pages"), store.pendingCount("resources")]).toEqual([
          [0],
          1,
          1,
        ]);
        expect([...store.nodes()].map(({ id }) => id)).toEqual([2]);
      }));

    it("gives back the largest page that a crawl can read, whole", () =>
      withStore((store, reopen) => {
        const text = "😀é".repeat(33);
        const links = Array.from({ length: 50_000 }, (_, line) => ({
          to: 0,
          kind: "page",
          line,
          text,
          fragment: `f${line}`,
        }));
        const urls = Array.from({ length: 300 }, (_, n) => `${ORIGIN}/${n}`.padEnd(8192, "x"));
        store.begin(START, { entries: [] });
        change(store, (draft) => {
          for (const url of urls) draft.add(url, "page");
          return { id: 0, content: { title: text }, links };
        });
        const again = reopen(store);
        expect(JSON.stringify(again.links(0))).toBe(JSON.stringify(links));
        expect([again.content(0), again.links(1), again.start]).toEqual([{ title: text }, [], START]);
        expect(urls.map((url) => again.find(url).url)).toEqual(urls);
        expect([...again.entries()]).toHaveLength(300);
      }));

    it("ends with the graph of an unbroken crawl, wherever the crawl is broken off", () =>
      fc.assert(
        fc.asyncProperty(
          randomSite,
          fc.integer({ min: 1, max: 6 }),
          fc.constantFrom(4, 1000),
          async (site, visits, maxPages) => {
            const whole = await crawlInSlices(
              new MemoryStore(),
              (same) => same,
              site,
              { maxPages },
              Infinity,
            );
            await withStore(async (store, reopen) => {
              expect(await crawlInSlices(store, reopen, site, { maxPages }, visits)).toEqual(whole);
            });
          },
        ),
        { numRuns: 25 },
      ));
  });
}
