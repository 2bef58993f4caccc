import { describe, expect, it, onTestFinished, vi } from "vitest";
import { inSteps } from "../../worker/durable/in-steps.ts";
import { JOB_SCHEMA } from "../../worker/durable/jobs/store/schema.ts";
import { SqlStore } from "../../worker/durable/jobs/store/sql-store.ts";
import { migrate } from "../../worker/durable/migrate.ts";
import { fingerprint } from "../../worker/model/fingerprint.ts";
import { change, describeStore, OK, START } from "../support/store-suite.ts";
import { withStorage } from "./storage.ts";

const withStore = (use) =>
  withStorage((storage) => {
    migrate(storage, JOB_SCHEMA);
    return use(new SqlStore(storage), (store) => {
      store?.save();
      return new SqlStore(storage);
    });
  });

describeStore("SqlStore", withStore);

it("shows a snapshot as it was, while the crawl goes on", () =>
  withStore((store) => {
    store.begin(START, { entries: [] });
    change(store, (draft) => draft.enqueue(draft.add("http://site.test/a", "page"), "pages"));
    const snapshot = store.snapshot();
    change(store, (draft) => [
      Object.assign(draft.edit(store.entry(0)), { outcome: OK, node: 0 }),
      draft.add("http://site.test/b", "page"),
    ]);
    expect([...snapshot.entries()]).toMatchObject([{ outcome: { kind: "pending" }, node: null }]);
    expect([[...snapshot.nodes()].length, [...store.nodes()].length]).toEqual([0, 1]);
  }));

it("saves commits together, so that a crash leaves the store at one of them", () =>
  withStore((store, reopen) => {
    const add = (n) =>
      change(store, (draft) => {
        const { id } = draft.enqueue(draft.add(`http://site.test/${n}`, "page"), "pages");
        return { id, content: { title: `Page ${n}` }, links: [] };
      });
    for (let n = 0; n < 40; n++) add(n);
    const after = reopen();
    expect([store.content(39), after.size, after.pendingCount("pages")]).toEqual([
      { title: "Page 39" },
      32,
      32,
    ]);
    expect([31, 32].map((n) => after.find(`http://site.test/${n}`))).toMatchObject([{ id: 31 }, undefined]);
    expect([after.content(31), after.pending("pages", 30, 9).length]).toEqual([{ title: "Page 31" }, 2]);
  }));

it("tells apart two URLs whose whole fingerprints are the same, also after a restart", () =>
  withStore((store, reopen) => {
    const twins = ["http://site.test/iobjcggblicoj", "http://site.test/kmkpbldhighgp"];
    expect(fingerprint(twins[0])).toBe(fingerprint(twins[1]));
    function idsIn(opened) {
      const ids = twins.map((url) => opened.find(url)?.id);
      expect([...twins, ...twins].map((url) => opened.idleTarget(url, "", () => true))).toEqual([
        ...ids,
        ...ids,
      ]);
      return ids;
    }
    change(store, (draft) => draft.enqueue(draft.add(twins[0], "page"), "pages"));
    expect(idsIn(store)).toEqual([0, undefined]);
    change(store, (draft) => draft.enqueue(draft.add(twins[1], "page"), "pages"));
    expect(idsIn(reopen(store))).toEqual([0, 1]);
  }));

it("lets other requests in while a few pages of very many links are read, but not for ordinary pages", () =>
  withStore(async (store) => {
    const wait = vi.spyOn(scheduler, "wait");
    onTestFinished(() => wait.mockRestore());
    function* readings(id) {
      for (let times = 0; times < 20; times++) yield void store.links(id);
    }
    const pauses = [];
    for (const length of [50, 10_000]) {
      const links = Array.from({ length }, (_, line) => ({
        to: 0,
        kind: "page",
        line,
        text: "The harbour light",
        fragment: "",
      }));
      change(store, (draft) => ({
        id: draft.add(`http://site.test/${length}`, "page").id,
        content: {},
        links,
      }));
      await inSteps(readings(store.size - 1));
      pauses.push(wait.mock.calls.length);
    }
    expect(pauses).toEqual([0, 3]);
  }));

describe("migrate", () => {
  const first = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')";
  const second = "ALTER TABLE notes ADD COLUMN seen INTEGER DEFAULT 0";

  it("runs only the steps that the data lacks", () =>
    withStorage((storage) => {
      for (const steps of [[first], [first, second], [first, second]]) migrate(storage, steps);
      expect(storage.sql.exec("SELECT * FROM notes").toArray()).toEqual([{ text: "kept", seen: 0 }]);
    }));

  it("refuses data from a newer version", () =>
    withStorage((storage) => {
      migrate(storage, [first, second]);
      expect(() => migrate(storage, [first])).toThrow(/newer sitelume/);
    }));
});
