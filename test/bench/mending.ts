// Times the matcher on made-up sites, of which a tenth of the pages have moved and been edited.
// Run `node test/run-ts.mjs test/bench/mending.ts`.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { findSuccessors } from "../../worker/model/changes/successors.ts";
import { suggestTargets } from "../../worker/model/mending/suggest.ts";
import { indexCrawl } from "../../worker/model/store/crawl-index.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { addPair, emptyBins, sketchOf } from "../../worker/model/store/pages/sketch.ts";
import { atOnce } from "../../worker/model/work.ts";

const SIZES = [12_500, 25_000, 50_000, 100_000];
const VOCABULARY = 30_000;
const ORIGIN = "http://localhost";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

let seed = 1;
function random() {
  seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
  return seed / 2 ** 32;
}

const letters = (count) =>
  Array.from({ length: count }, () => "abcdefghiklmnoprstuw"[Math.floor(random() * 20)]);
const WORDS = Array.from({ length: VOCABULARY }, () => letters(4 + Math.floor(random() * 6)).join(""));
/** As in any language, the nth word is about n times as rare as the first. */
const ranks = (count) => Array.from({ length: count }, () => Math.floor(VOCABULARY ** random()) - 1);
const words = (count) => ranks(count).map((rank) => WORDS[rank]);

function sketched(text) {
  const bins = emptyBins();
  for (const [at, word] of text.entries()) addPair(bins, text[at - 1] ?? 0, word);
  return { words: text.length, sketch: sketchOf(bins), textHash: String(random()) };
}

function siteOf(size) {
  const [nodes, gone] = [[], []];
  for (let id = 0; id < size; id++) {
    const [name, text] = [words(4), ranks(200)];
    const url = `${ORIGIN}/${words(2).join("/")}/${name.join("-")}`;
    nodes.push({ id, url, title: `${name.join(" ")} | Site`, verdict: "ok", ...sketched(text) });
    if (id % 10 > 0) continue;
    const before = sketched([...ranks(50), ...text.slice(50)]);
    gone.push({ ...nodes[id], url: `${ORIGIN}/old/${name.join("-")}`, title: words(4).join(" "), ...before });
  }
  return { nodes, gone };
}

/** A crawl in which each page has five anchors, and the page before each moved one has a link to its old address. */
function crawlOf({ nodes, gone }) {
  const store = new MemoryStore();
  const entries = [...nodes, ...gone].map(({ url }, id) => {
    const outcome = {
      kind: "response",
      status: id < nodes.length ? 200 : 404,
      type: "text/html",
      bytes: 1,
      ms: 1,
    };
    return {
      id,
      url,
      kind: "page",
      outcome,
      lane: "pages",
      turn: id,
      depth: 1,
      parent: 0,
      node: id,
      anchored: false,
    };
  });
  const scope = { mode: "host", host: "localhost", prefix: "" };
  store.begin({ version: 1, url: ORIGIN, startedAt: "", scope, options: {}, sitemaps: [] }, { entries });
  for (const { id, title } of nodes) {
    const to = id % 10 === 1 ? nodes.length + (id - 1) / 10 : (id + 1) % nodes.length;
    const links = [{ to, kind: "page", line: 1, text: words(2).join(" "), fragment: "" }];
    const anchors = Array.from({ length: 5 }, () => words(2).join("-"));
    store.apply({ entries: [], reading: { id, content: { title, anchors }, links } });
  }
  store.finish({ stop: "complete", pending: 0, ms: 0 });
  return { index: atOnce(indexCrawl(store)), ends: entries.slice(nodes.length).map((entry) => ({ entry })) };
}

function heldBytes() {
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The CPU time of some work, and the most memory that it holds, sampled some 15 times. */
function measured(work, size) {
  const before = heldBytes();
  let [most, ms, step] = [0, 0, undefined];
  while (!step?.done) {
    const began = process.cpuUsage();
    for (let count = 0; count < size / 2 && !step?.done; count++) step = work.next();
    const { user, system } = process.cpuUsage(began);
    ms += (user + system) / 1000;
    most = Math.max(most, heldBytes() - before);
  }
  return { value: step.value, s: (ms / 1000).toFixed(1), MB: Math.round(most / 1e6) };
}

const rows = [];
for (const size of SIZES) {
  const site = siteOf(size);
  const { nodes, gone } = site;
  const later = { graph: { stop: "complete" }, nodes };
  const formerAt = (page) => (page.id % 10 > 0 ? page : undefined);
  const { value, ...moves } = measured(findSuccessors({ gone, later, formerAt }), size);
  const right = gone.filter((page) => value.get(page)?.page.id === page.id).length;
  rows.push({ what: "moves", pages: size, lost: gone.length, right, ...moves });

  const { index, ends } = crawlOf(site);
  const { s, MB } = measured(suggestTargets(index, ends), size);
  const first = ends.filter(({ suggestions }, at) => suggestions?.[0] === nodes[at * 10].url).length;
  rows.push({ what: "links", pages: size, lost: ends.length, right: first, s, MB });
}
console.table(rows);
