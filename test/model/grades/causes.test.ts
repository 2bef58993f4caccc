import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutSetAside } from "../../../worker/model/catalogue/without-set-aside.ts";
import { measureWithCauses } from "../../../worker/model/grades/causes.ts";
import { grade } from "../../../worker/model/grades/grade.ts";
import { atOnce } from "../../../worker/model/work.ts";
import { pathOf } from "../../support/crawl.ts";
import { blog } from "../../support/faulty-blog.ts";
import { graded, linksTo, soundPage } from "../../support/health.ts";
import { file } from "../../support/site.ts";

async function checkOf(routes, id, most?) {
  const { run } = await graded(routes);
  return grade(atOnce(measureWithCauses(run, undefined, most))).checks.find((check) => check.id === id);
}
const pointsOfMending = async (id, ...mended) =>
  expect.closeTo((await checkOf(blog(), id)).cost - (await checkOf(blog(...mended), id)).cost);

test("each cause of broken links gives the points that the grade gains when it alone is mended", async () => {
  const { causes } = await checkOf(blog(), "broken");
  const seen = causes.items.map(({ shape, subject, pages, points }) => [
    shape,
    pathOf(subject),
    pages,
    points,
  ]);
  expect(seen).toEqual([
    ["template", "/imprint", 21, await pointsOfMending("broken", "imprint")],
    ["template", "/feed", 21, await pointsOfMending("broken", "feed")],
    ["folder", "/old/", 6, await pointsOfMending("broken", "old")],
    ["single", "/typo", 1, await pointsOfMending("broken", "typo")],
  ]);
  expect(causes.template).toMatchObject({
    count: 2,
    points: await pointsOfMending("broken", "imprint", "feed"),
  });
  expect(causes.items[0].gain).toBeCloseTo((causes.items[0].points * 30) / 90);
  expect(causes.items[3].examples).toEqual([
    { url: expect.stringMatching(/posts\/7$/), detail: "“/typo”, line 1" },
  ]);
});

test("an element that a template repeats is a cause, and so are all the others together", async () => {
  const { causes } = await checkOf(blog(), "image-alt");
  expect(causes.items.map(({ shape, subject, pages, points }) => [shape, subject, pages, points])).toEqual([
    ["element", '<img src="/logo.png">', 21, await pointsOfMending("image-alt", "logo")],
    ["rest", "", 3, await pointsOfMending("image-alt", "photos")],
  ]);
});

test("a rule has no causes if it passes, or if its pages share no element", async () => {
  expect((await checkOf(blog("logo"), "image-alt")).causes).toBeUndefined();
  expect((await checkOf(blog("imprint", "feed", "old", "typo"), "broken")).causes).toBeUndefined();
});

test("causes past the most that are listed are counted", async () => {
  const { causes } = await checkOf(blog(), "broken", { causes: 1, examples: 2 });
  expect([causes.items.length, causes.items[0].examples.length, causes.total]).toEqual([1, 2, 4]);
});

test("a dead file in a stylesheet counts the pages that use the stylesheet", async () => {
  const sheet = '<link rel="stylesheet" href="/a.css">';
  const routes = {
    "/": soundPage("Home", '<a href="/a">A</a>', sheet),
    "/a": soundPage("A", "", sheet),
    "/a.css": file("text/css", "body { background: url(gone.png) }"),
  };
  const { causes, cost } = await checkOf(routes, "broken");
  expect(causes.items).toMatchObject([{ pages: 2, points: cost }]);
});

const numbered = (stem, count) => Array.from({ length: count }, (_, n) => `${stem}${n}`);
const DEAD = ["/a/", "/a/b/", "/c"].flatMap((stem) => numbered(stem + stem.length, 7));
const body = fc
  .tuple(fc.subarray(DEAD, { maxLength: 6 }), fc.subarray(["/x", "/y"]), fc.subarray(numbered("i", 3)))
  .map(
    ([dead, common, images]) =>
      linksTo(...dead, ...common) + images.map((name) => `<img src="${name}">`).join(""),
  );
const sites = fc.sample(fc.array(body, { minLength: 12, maxLength: 12 }), { seed: 1, numRuns: 3 });

test.each(sites.map((bodies) => ({ bodies })))(
  "on random site %#, setting a cause aside gives just its points",
  async ({ bodies }) => {
    const routes = Object.fromEntries(bodies.map((html, n) => [`/p${n}`, soundPage(`Page ${n}`, html)]));
    const { run } = await graded({ ...routes, "/": soundPage("Home", linksTo(...Object.keys(routes))) });
    const checksOf = (covers) =>
      grade(atOnce(measureWithCauses(atOnce(withoutSetAside(run, covers))))).checks;
    const all = checksOf([]).flatMap(
      ({ id, cost, causes }) => causes?.items.map((cause) => ({ id, cost, cause })) ?? [],
    );
    expect(all.length).toBeGreaterThan(5);
    for (const { id, cost, cause } of all.filter(({ cause }) => cause.shape !== "rest"))
      expect(cost - checksOf([cause]).find((check) => check.id === id).cost, cause.subject).toBeCloseTo(
        cause.points,
      );
  },
);
