import { expect, test } from "vitest";
import { findSuccessors } from "../../../worker/model/changes/successors.ts";
import { atOnce } from "../../../worker/model/work.ts";
import { graphOf, pathOf } from "../../support/crawl.ts";
import { serveSite } from "../../support/site.ts";

const TEXTS = {
  lime: "Fill the kettle with equal parts of vinegar and water, boil it once, and leave it overnight so that the limescale dissolves.",
  shine:
    "Rub the copper with half a lemon dipped in salt, rinse it well, and buff the shine back with a soft dry cloth.",
  gifts:
    "Gift vouchers were sold at the counter until last winter, and any that remain can be exchanged for cash by post.",
  form: "This release mends several faults that users have reported, and everyone should upgrade as soon as they can do so.",
  japanese:
    "やかんに酢と水を同じ量だけ入れて一度沸かし、一晩おいておくと水垢がきれいに溶けます。そのあとよくすすいでください。",
  sencha: "煎茶は七十度ほどに冷ました湯で一分ほど蒸らすと、甘みが引き出されて渋みが少なくなります。",
};

/** `pages` gives each path a title, a text, and the text of the start page's link to it. */
async function crawled(pages, options) {
  const entries = Object.entries(pages);
  const links = entries.map(([path, [, , text = "Read more"]]) => `<a href="${path}">${text}</a>`);
  const routes = entries.map(([path, [title, text]]) => [
    path,
    `<title>${title}</title><main>${text}</main>`,
  ]);
  const site = await serveSite({
    "/": `<title>Home</title>${links.join(" ")}`,
    ...Object.fromEntries(routes),
  });
  return graphOf(site.url, options);
}

function movesOf(earlier, later) {
  const at = (graph, { url }) => graph.nodes.find((node) => pathOf(node.url) === pathOf(url));
  const gone = earlier.nodes.filter((node) => !at(later, node));
  const found = atOnce(findSuccessors({ gone, later, formerAt: (page) => at(earlier, page) }));
  return Array.from(found, ([{ url }, { page, confidence, reason }]) => [
    pathOf(url),
    pathOf(page.url),
    confidence,
    reason,
  ]);
}

const moves = async (old, now) => movesOf(await crawled(old), await crawled(now));

test("a page is found by its text, also if that was edited, and a deleted one has no successor", async () => {
  const old = { "/1": ["Lime", TEXTS.lime], "/2": ["Shine", TEXTS.shine], "/3": ["Gifts", TEXTS.gifts] };
  const now = { "/a": ["Lime", TEXTS.lime], "/b": ["Copper", `${TEXTS.shine} That is all.`] };
  expect(await moves(old, now)).toEqual([
    ["/1", "/a", "sure", "The same text and title"],
    ["/2", "/b", "sure", "A similar text"],
  ]);
});

test("an edited text without spaces is found", async () => {
  const old = { "/1": ["一", TEXTS.japanese], "/2": ["二", TEXTS.sencha] };
  const now = { "/a": ["甲", `まず、${TEXTS.japanese.replace("一晩", "半日")}`] };
  expect(await moves(old, now)).toMatchObject([["/1", "/a", "sure", "A similar text"]]);
});

test("a page that was rewritten is likely where the link to it now leads", async () => {
  const old = { "/1": ["Lime", TEXTS.lime, "Caring for a kettle"] };
  const now = { "/a": ["Copper", TEXTS.shine, "Caring for a kettle"], "/b": ["Gifts", TEXTS.gifts] };
  expect(await moves(old, now)).toEqual([["/1", "/a", "likely", "Links that kept their text now lead here"]]);
});

test.each([
  ["/install/windows", "Install on Windows", "/setup/linux", "Install on Linux"],
  ["/jobs/accountant", "Accountant", "/careers/driver", "Driver"],
  ["/fair/2023", "Summer fair", "/fair/2024", "Summer fair"],
])("%s is not sure to be followed by a sibling in the same form", async (from, oldTitle, to, newTitle) => {
  const filled = (path, title) => ({ [path]: [title, `${path} ${TEXTS.form}`, title] });
  expect(await moves(filled(from, oldTitle), filled(to, newTitle))).toMatchObject([
    [from, to, "likely", expect.any(String)],
  ]);
});

test("several pages may have one successor", async () => {
  const old = { "/1": ["Lime", TEXTS.lime], "/2": ["Shine", TEXTS.shine] };
  const found = await moves(old, { "/care": ["Care", `${TEXTS.lime} ${TEXTS.shine}`] });
  expect(found.map(([from, to]) => `${from} ${to}`)).toEqual(["/1 /care", "/2 /care"]);
});

test("release 1.3 does not follow release 1.2, but chapter 13 may follow chapter 12", async () => {
  const old = { "/r/1.2": ["Release 1.2", `1.2 ${TEXTS.form}`], "/ch12": ["12. Lime", `12 ${TEXTS.lime}`] };
  const now = { "/r/1.3": ["Release 1.3", `1.3 ${TEXTS.form}`], "/ch13": ["13. Lime", `13 ${TEXTS.lime}`] };
  expect((await moves(old, now)).map((move) => move.slice(0, 3))).toEqual([["/ch12", "/ch13", "sure"]]);
});

test("a deleted page is not surely followed by a sibling that was filled into the same form", async () => {
  const sibling = (name) => [name, `${name} kettles. ${TEXTS.form} Buy ${name} now.`];
  const found = await moves(
    { "/red": sibling("Red"), "/blue": sibling("Blue") },
    { "/p/blue": sibling("Blue") },
  );
  expect(found.filter(([, , confidence]) => confidence === "sure").map(([from]) => from)).toEqual(["/blue"]);
});

test("a twin in another edition is not the page", async () => {
  const old = await crawled({
    "/v1/lime": ["Lime", TEXTS.lime],
    "/v1/shine": ["Shine", TEXTS.shine],
    "/lime": ["Lime", TEXTS.lime],
  });
  const now = await crawled({ "/v1/shine": ["Shine", TEXTS.shine], "/lime": ["Lime", TEXTS.lime] });
  for (const node of [...old.nodes, ...now.nodes]) if (node.url.includes("/v1/")) node.edition = "v1";
  expect(movesOf(old, now)).toEqual([]);
});

test("a graph of the first release is matched by its titles", async () => {
  const old = await crawled({ "/1": ["Descaling", TEXTS.lime], "/3": ["Vouchers", TEXTS.gifts] });
  old.nodes = old.nodes.map(({ sketch, linkHashes, words, textHash, h1, ...node }) => node);
  const now = await crawled({ "/a": ["Descaling", TEXTS.lime], "/b": ["Polishing", TEXTS.shine] });
  expect(movesOf(old, now)).toEqual([["/1", "/a", "sure", "The same title"]]);
});

test("a crawl that stopped early is sure only of the same text", async () => {
  const old = await crawled({ "/1": ["Lime", TEXTS.lime], "/2": ["Shine", TEXTS.shine] });
  const now = await crawled(
    { "/a": ["Lime", TEXTS.lime], "/b": ["Shine", TEXTS.shine + TEXTS.form], "/c": ["C", ""] },
    { maxPages: 3 },
  );
  expect(movesOf(old, now).map(([, , confidence]) => confidence)).toEqual(["sure", "likely"]);
});
