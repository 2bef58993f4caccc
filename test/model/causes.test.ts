import fc from "fast-check";
import { expect, test } from "vitest";
import { groupByCause, headlineOf } from "../../worker/model/rules/cause-groups.ts";
import { sampleFinding as finding, SITE } from "../support/graphs/sample-graph.ts";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const outline = (findings, start = `${SITE}/`) =>
  groupByCause(findings, start).map(({ shape, subject, findings }) => [shape, subject, findings.length]);

test("a dead link on every page is one cause, in a template", () => {
  const [cause, ...others] = groupByCause(
    [
      finding(
        "/terms",
        times(1169, (n) => `/${n}`),
      ),
    ],
    SITE,
  );
  expect(cause).toMatchObject({ shape: "template", referrers: 1169 });
  expect(headlineOf(cause)).toBe("404 Not Found");
  expect(others).toEqual([]);
});

test("dead URLs are summed up under the narrowest folder that holds them, apart from strays", () => {
  const old = times(400, (n) => finding(`/docs/old/${n % 40}/${n}.html`, [`/${n}`]));
  const findings = [finding("/docs/typo.html"), ...old];
  expect(outline(findings)).toEqual([
    ["folder", `${SITE}/docs/old/`, 400],
    ["single", `${SITE}/docs/typo.html`, 1],
  ]);
  expect(headlineOf(groupByCause(findings, SITE)[0])).toBe("400 broken URLs under one folder");
});

test("the folder of the whole site is no cause", () => {
  const findings = times(6, (n) => finding(`/docs/${n}`, [`/docs/from-${n}`]));
  expect(outline(findings, `${SITE}/docs/index.html`).map(([shape]) => shape)).toEqual(
    times(6, () => "single"),
  );
});

test("a dead host, a relative link in a template and a page of dead links are one cause each", () => {
  const findings = [
    ...times(9, (n) => finding(`https://gone.test/${n}`)),
    ...times(7, (n) => finding(`/${n}/contact.html`, [`/${n}/`])),
    ...times(5, (n) => finding(`/file-${n}`, ["/links"])),
  ];
  expect(outline(findings)).toEqual([
    ["host", "gone.test", 9],
    ["name", "contact.html (“Link”)", 7],
    ["page", `${SITE}/links`, 5],
  ]);
});

test("missing anchors are grouped by their name, or by the page that lacks them", () => {
  const anchor = (url) => finding(url, ["/"], { kind: "missing-anchor" });
  const findings = [...times(4, (n) => anchor(`/${n}#main`)), ...times(3, (n) => anchor(`/faq#q${n}`))];
  expect(outline(findings)).toEqual([
    ["name", "#main", 4],
    ["target", `${SITE}/faq`, 3],
  ]);
});

test("every finding is in exactly one cause, and errors come first", () => {
  const path = fc
    .array(fc.constantFrom("a", "b", "c?d/", ""), { maxLength: 4 })
    .map((parts) => `/x/${parts.join("/")}`);
  const kind = fc.constantFrom(
    { kind: "broken", severity: "error" },
    { kind: "missing-anchor", severity: "error" },
    { kind: "orphan", severity: "warning" },
  );
  const any = fc.tuple(path, fc.array(path, { maxLength: 2 }), kind).map((parts) => finding(...parts));
  fc.assert(
    fc.property(fc.array(any, { maxLength: 80, size: "max" }), (findings) => {
      const grouped = groupByCause(findings, SITE).flatMap((cause) => cause.findings);
      expect(grouped.length).toBe(findings.length);
      expect(new Set(grouped).size).toBe(findings.length);
      expect(grouped.map(({ severity }) => severity)).toEqual(
        findings.map(({ severity }) => severity).sort(),
      );
    }),
  );
});
