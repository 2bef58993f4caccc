import { expect, test } from "vitest";
import { editedFields } from "../../worker/model/changes/edits.ts";
import { at, graphOf } from "../support/crawl.ts";
import { serveSite } from "../support/site.ts";

const WAITING =
  '<title>店</title><nav><a href="/">店</a></nav><main><!--$?--><template id="B:0"></template>読み込み中…<!--/$--></main>';

async function shop(text) {
  const site = await serveSite({
    "/": `<main>${text}<a href="/1">1</a><a href="/9">9</a></main>`,
    "/1": `${WAITING}<div hidden id="S:0"><p>${text}</p></div><script>$RC("B:0","S:0")</script>`,
    "/9": `${WAITING}<script>$RX("B:0","NEXT_HTTP_ERROR_FALLBACK;404")</script>`,
  });
  return graphOf(site.url);
}

test("a streamed page has its words, and one that Next.js did not find is a soft 404", async () => {
  const { nodes, graph } = await shop("銅のやかん");
  expect(at(nodes, "/1").words).toBe(3);
  const errors = graph.findings.filter(({ kind }) => kind === "soft-404");
  expect(errors.map(({ url }) => new URL(url).pathname)).toEqual(["/9"]);
});

test("a text is compared with that of a graph without versions only if the rules read it alike", async () => {
  const [before, after] = [await shop("銅のやかん"), await shop("鉄のやかん")];
  const edits = (path, changes) =>
    editedFields({ ...at(before.nodes, path), ...changes }, at(after.nodes, path), { knowsCopies: true });
  expect(edits("/1", {})).toEqual(["text"]);
  expect(edits("/1", { textVersion: undefined })).toEqual([]);
  expect(edits("/", { textVersion: undefined })).toEqual(["text"]);
});
