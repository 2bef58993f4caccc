import { describe, expect, it } from "vitest";
import { JOB_SCHEMA } from "../../worker/durable/jobs/store/schema.ts";
import { SqlStore } from "../../worker/durable/jobs/store/sql-store.ts";
import { migrate } from "../../worker/durable/migrate.ts";
import { change, describeStore, OK, START } from "../support/store-suite.ts";
import { withStorage } from "./storage.ts";

const withStore = (use) =>
  withStorage((storage) => {
    migrate(storage, JOB_SCHEMA);
    return use(new SqlStore(storage), () => new SqlStore(storage));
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

it("applies nothing of a commit that fails halfway", () =>
  withStore((store, reopen) => {
    const clash = (draft) => [
      draft.add("http://site.test/a", "page"),
      Object.assign(draft.add("b", "page"), { url: "http://site.test/a" }),
    ];
    expect(() => change(store, clash)).toThrow(/UNIQUE/);
    expect([store.size, reopen().size, store.find("http://site.test/a")]).toEqual([0, 0, undefined]);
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
