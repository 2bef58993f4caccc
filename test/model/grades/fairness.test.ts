import { describe, expect, test } from "vitest";
import { compareWithBaseline } from "../../../worker/model/changes/baseline.ts";
import { diff } from "../../../worker/model/changes/diff.ts";
import { toGraph } from "../../../worker/model/graph/graph.ts";
import { projectCrawl } from "../../../worker/model/graph/project.ts";
import { namesAudience } from "../../../worker/model/language-tag.ts";
import { checkReportOf } from "../../../worker/model/reports/check/report.ts";
import { GRADE_VERSION } from "../../../worker/model/rules/version.ts";
import { DAY_MS } from "../../../worker/model/time.ts";
import { pathOf } from "../../support/crawl.ts";
import { graded, linksTo, NOW, soundPage } from "../../support/health.ts";
import { file, redirect } from "../../support/site.ts";

const SHEET = '<link rel="stylesheet" href="/theme.css">';
const PLAIN = { options: { rules: undefined } };
const numbered = (count, stem) => Array.from({ length: count }, (_, n) => `${stem}${n}`);
const pagesAt = (paths, make) => Object.fromEntries(paths.map((path) => [path, make(path)]));
const found = ({ findings }, kind) => findings.filter((finding) => finding.kind === kind);
const urlsOf = (result, kind) => found(result, kind).map(({ url }) => pathOf(url));
const graphOf = ({ site }) => toGraph(projectCrawl(site));
const alternate = (code, href) => `<link rel="alternate" hreflang="${code}" href="${href}">`;

function styled(css, body = "", head = SHEET) {
  return {
    "/": soundPage("Home", linksTo("/a"), head),
    "/a": soundPage("A", body, head),
    "/theme.css": file("text/css", css),
  };
}

describe("dead images in a stylesheet", () => {
  const UNUSED =
    ".slider .arrow, #old { background: url(a.png) } @media print { .x { background: url(b.png) } }";

  test.each([undefined, PLAIN])(
    "are one hint if their rules match no page, with options %j",
    async (setup) => {
      const result = await graded(styled(UNUSED, '<p class="arrow">'), setup);
      const [hint, ...more] = found(result, "unused-image");
      expect([pathOf(hint.url), hint.severity, hint.urls.map(pathOf), more]).toEqual([
        "/theme.css",
        "info",
        ["/a.png", "/b.png"],
        [],
      ]);
      expect([urlsOf(result, "broken"), result.grades.links]).toEqual([[], 100]);
    },
  );

  test.each([
    [".hero { background: url(a.png) }", "<p CLASS=hero>"],
    [".none, .a > .b:hover::before { content: url(a.png) }", "<p class='a'><i class=\"c\nb\">"],
    ["#top { background: url(a.png) }", '<p id="top">'],
    [".md\\:hero { background: url(a.png) }", '<p class="md:hero">'],
    [".a\\&b { background: url(a.png) }", '<template><p class="x a&amp;b"></template>'],
    ["p:not(.none) { background: url(a.png) }", ""],
    ['[class^="icon-"] { background: url(a.png) }', ""],
    [".none { background: url(a.png) } body { background: url(./a.png) }", ""],
    [".none { background: url(a.png) }", '<img alt="" src="/a.png">'],
  ])("stay errors under %s", async (css, body) => {
    const result = await graded(styled(css, body), PLAIN);
    expect([urlsOf(result, "broken"), urlsOf(result, "unused-image")]).toEqual([["/a.png"], []]);
  });

  test("are a warning if the classes of some page are not known", async () => {
    const crowded = `<p class="${numbered(2001, "c").join(" ")}">`;
    expect(found(await graded(styled(UNUSED, crowded)), "unused-image")).toMatchObject([
      { severity: "warning" },
    ]);
  });

  test("are not said to match no page if the crawl was cut short", async () => {
    const result = await graded(styled(UNUSED), { options: { maxPages: 1 } });
    expect(found(result, "unused-image")[0].message).toMatch(/no page that the crawl came to$/);
  });

  test("are errors for a check that runs only the rule broken", async () => {
    const result = await graded(styled(UNUSED), { options: { rules: ["broken"] } });
    expect(urlsOf(result, "broken")).toEqual(["/a.png", "/b.png"]);
  });

  test("are not mended by falling out of use, and are new errors once they are used", async () => {
    const [used, unused] = [
      await graded(styled(UNUSED, '<p id="old">'), PLAIN),
      await graded(styled(UNUSED), PLAIN),
    ];
    expect(diff(graphOf(used), graphOf(unused))).toMatchObject({ mendedFindings: [], newFindings: [] });
    expect(diff(graphOf(unused), graphOf(used)).newFindings.map(({ kind }) => kind)).toEqual(["broken"]);
    const faults = [{ source: "/theme.css", target: "/a.png", kind: "broken" }];
    expect(heldTo({ faults }, unused).baseline).toMatchObject({ fixed: [], unknown: faults });
  });
});

function heldTo(baseline, { site }) {
  return compareWithBaseline(
    { prefix: "", ...baseline },
    checkReportOf(projectCrawl(site), { strict: false, failOn: "warning" }),
    () => false,
  );
}

test.each([
  [".toggle { display: none }", SHEET, []],
  ["@layer base { p, input.toggle { color: red; display: none !important } }", SHEET, []],
  [".toggle { display: none }", '<link rel="stylesheet" media="print" href="/theme.css">', ["/a"]],
  ["@media (min-width: 60em) { .toggle { display: none } }", SHEET, ["/a"]],
  [".toggle { display: none } @media (max-width: 60em) { .wide { display: block } }", SHEET, ["/a"]],
  [".closed .toggle { display: none }", SHEET, ["/a"]],
  [".toggle:checked, .toggle[hidden], select.toggle { display: none }", SHEET, ["/a"]],
])("under %s and %s, a field without a label is a fault on %j", async (css, head, pages) => {
  const result = await graded(styled(css, '<input type="checkbox" class="wide toggle">', head));
  expect(result.failing("form-label")).toEqual(pages);
});

test("an element that every page shares is listed on each, and costs less than one of each page's own", async () => {
  const paths = numbered(24, "/p");
  async function imageAlt(srcOf) {
    const pages = pagesAt(paths, (path) => soundPage(path, `<img src="https://cdn.test${srcOf(path)}">`));
    const { checks } = await graded({ "/": soundPage("Home", linksTo(...paths)), ...pages });
    return checks.find(({ id }) => id === "image-alt");
  }
  const [shared, own] = [await imageAlt(() => "/logo"), await imageAlt((path) => path)];
  expect([shared.failed, own.failed]).toEqual([24, 24]);
  expect(shared.cost).toBeLessThan(0.75 * own.cost);
});

test("a linked image without alternative text fails two rules, and is charged by one", async () => {
  async function costs(alt) {
    const { checks } = await graded({
      "/": soundPage("Home", `<a href="/"><b><img src="https://cdn.test/a" ${alt}></b></a>`),
    });
    return ["image-alt", "link-name"].map((rule) => checks.find(({ id }) => id === rule).cost);
  }
  const [[image, link], [, linkAlone]] = [await costs(""), await costs('alt=""')];
  expect(image).toBeGreaterThan(linkAlone);
  expect(link).toBeGreaterThan(0);
  expect(link).toBeLessThan(linkAlone / 4);
});

test("a part of a template that was published by mistake costs points only for being there", async () => {
  const { checks } = await graded({
    "/": soundPage("Home", "", '<link rel="canonical" href="/nav.html">'),
    "/nav.html": '<nav><a href="{{ url }}">{{ name }}</a></nav>',
  });
  const failed = checks.filter(({ pages }) => pages.some(({ url }) => url.endsWith("/nav.html")));
  expect(failed.map(({ id }) => id).filter((id) => id !== "orphan")).toEqual([]);
});

test("hreflang codes must name a language, and a script or a region if they have one", () => {
  const right = ["en", "pt-br", "zh-Hant-TW", "es-419", "fil", "iw", "ca-ES-valencia", "X-Default"];
  const wrong = ["jp", "dk", "eng", "gb-en", "en-EU", "en-en", "en-GBR", "zh-Chin", "en-global", ""];
  expect([...right, ...wrong].filter(namesAudience)).toEqual(right);
});

test("an hreflang link may reach its twin through a redirect, and the twin must still name it in return", async () => {
  const both = alternate("en", "/en") + alternate("de", "/de");
  const result = await graded({
    "/": soundPage("Home", linksTo("/en/", "/de/", "/fr/")),
    "/en/": soundPage("Kettles", "", both),
    "/de/": soundPage("Kessel", "", both + alternate("de", "/de/") + alternate("en", "/en/")),
    "/fr/": soundPage("Bouilloires", "", alternate("en", "/en")),
    ...pagesAt(["/en", "/de"], (path) => redirect(`${path}/`)),
  });
  expect([result.failing("hreflang"), urlsOf(result, "moved")]).toEqual([["/fr/"], ["/en", "/de"]]);
});

test("a page needs a viewport that fits a phone, unless only frames show it", async () => {
  const withViewport = (content) => `<title>A</title><meta name="viewport" content="${content}">`;
  const { failing } = await graded({
    "/": soundPage("Home", `${linksTo("/none", "/fixed", "/scaled")}<iframe src="/embed"></iframe>`),
    ...pagesAt(["/none", "/embed"], () => "<title>A</title>"),
    "/fixed": withViewport("width=1024"),
    "/scaled": withViewport("initial-scale=1.0"),
  });
  expect(failing("viewport")).toEqual(["/none", "/fixed"]);
});

test("old posts make a site stale only if it has little else", async () => {
  const posts = pagesAt(numbered(4, "/blog/"), (path) =>
    soundPage(path, "", '<meta property="article:published_time" content="2015-01-01">'),
  );
  async function freshness(others) {
    const pages = { ...posts, ...pagesAt(others, soundPage) };
    return (await graded({ "/": soundPage("Home", linksTo(...Object.keys(pages))), ...pages })).grades
      .freshness;
  }
  expect(await freshness([])).toBeLessThan(10);
  expect(await freshness(["/docs/a", "/docs/b"])).toBe(null);
});

test("a site loses its freshness by degrees", async () => {
  async function freshness(days) {
    const date = new Date(NOW - days * DAY_MS).toISOString();
    const head = `<meta property="article:modified_time" content="${date}">`;
    return (await graded({ "/": soundPage("Home", "", head) })).grades.freshness;
  }
  expect(await Promise.all([360, 400, 700, 7000].map(freshness))).toEqual([100, 86, 71, 4]);
});

test("many missing slashes are one hint, which a comparison calls neither new nor mended", async () => {
  function slashless(count) {
    const paths = numbered(count, "/p");
    return graded(
      {
        "/": soundPage("Home", linksTo(...paths, "/old")),
        "/old": redirect("/p0/"),
        ...pagesAt(paths, (path) => redirect(`${path}/`)),
        ...pagesAt(
          paths.map((path) => `${path}/`),
          soundPage,
        ),
      },
      PLAIN,
    );
  }
  const [few, many] = [await slashless(4), await slashless(5)];
  expect(urlsOf(few, "moved")).toHaveLength(5);
  expect(found(many, "moved").map(({ urls, from }) => [urls?.length, from.length])).toEqual([
    [5, 5],
    [undefined, 1],
  ]);
  for (const [old, now] of [
    [few, many],
    [many, few],
  ])
    expect(diff(graphOf(old), graphOf(now))).toMatchObject({ mendedFindings: [], newFindings: [] });
});

test("what only another version of the rules explains is neither new nor fixed", async () => {
  const result = await graded(
    { "/": `<title>Home</title>${alternate("jp", "/")}` },
    { options: { rules: ["viewport", "hreflang", "form-label"] } },
  );
  const faults = [{ source: "/", target: "/", kind: "form-label", text: "<input>" }];
  const outcome = (gradeVersion) => {
    const { findings, baseline } = heldTo({ faults, gradeVersion }, result);
    return [findings.map(({ kind }) => kind), baseline.fixed.length];
  };
  expect([outcome(undefined), outcome(GRADE_VERSION)]).toEqual([
    [[], 0],
    [["viewport", "hreflang"], 1],
  ]);

  const [old, now] = [graphOf(result), graphOf(result)];
  old.graph.gradeVersion = undefined;
  old.graph.findings = [{ ...now.graph.findings[0], kind: "form-label" }];
  expect(diff(old, now)).toMatchObject({ mendedFindings: [], newFindings: [] });
});
