import { expect, test } from "vitest";
import { twinsOf } from "../../../worker/model/editions/edition.ts";
import { projectRun } from "../../../worker/model/graph/project.ts";
import { readLightGraph } from "../../../worker/model/light/read.ts";
import { writeLightGraph } from "../../../worker/model/light/write.ts";
import { runRules } from "../../../worker/model/rules/run.ts";
import { indexCrawl } from "../../../worker/model/store/crawl-index.ts";
import { MemoryStore } from "../../../worker/model/store/memory-store.ts";
import { atOnce } from "../../../worker/model/work.ts";
import { at, crawlInto, paths } from "../../support/crawl.ts";
import { serveSite } from "../../support/site.ts";
import { manual } from "./sites.ts";

test("a light graph has the editions, and each page's twins", async () => {
  const store = new MemoryStore();
  await crawlInto(store, (await serveSite(manual())).url);
  const index = atOnce(indexCrawl(store));
  const view = atOnce(projectRun(atOnce(runRules(index)), "complete"));
  const pieces = [];
  atOnce(writeLightGraph({ index, view }, { text: (piece) => pieces.push(piece), links() {} }));
  const { graph, nodes } = readLightGraph(JSON.parse(pieces.join("")));
  expect(graph.editions.map(({ id }) => id)).toEqual(["", "2.0", "1.0", "de", "de/2.0", "de/1.0"]);
  expect(paths(twinsOf(nodes, at(nodes, "/de/").id))).toEqual(["/"]);
});
