import fc from "fast-check";
import { expect, test } from "vitest";
import { grade } from "../../../worker/model/grades/grade.ts";
import { quoted } from "../../../worker/model/reports/text-report.ts";
import { findingTicket, ruleTicket } from "../../../worker/model/reports/ticket.ts";

test("a finding's ticket says what is wrong, how to mend it, and where", () => {
  const from = [{ url: "https://a.test/", line: 3, text: "@team <b>`x`\n# y" }];
  const finding = {
    kind: "broken",
    url: "https://a.test/A",
    message: "404 Not Found",
    fix: "https://a.test/a",
    from,
  };
  expect(findingTicket(finding).split("\n\n")).toEqual([
    "## Broken link: `https://a.test/A`",
    "**Found:** `404 Not Found`",
    "**To mend:** Link to `https://a.test/a` instead.",
    "**Linked from:**",
    "- [ ] `https://a.test/`, line 3: `` @team <b>`x` # y ``\n",
  ]);
});

test("a check's ticket counts the pages that it does not list", () => {
  const samples = { title: [{ url: "https://a.test/x", value: 1, detail: "No title" }] };
  const [check] = grade({ histograms: { title: [[1, 1200]] }, samples }).checks;
  const ticket = ruleTicket(check, "https://a.test/");
  expect(ticket).toContain("1,200 of 1,200 pages, and costs 30 of the 100 points for discoverability");
  expect(ticket).toContain("- [ ] `https://a.test/x`: `No title`\n- [ ] and 1,199 more\n");
});

test("no text gets out of its code span", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom("`", "\n", "\r", " ", "\\", "a", "\x1b") }), (text) => {
      const [, fence, inside] = /^(`+)(.*[^`])\1$/.exec(quoted(text));
      expect(inside.match(/`+/g) ?? []).not.toContain(fence);
      expect(inside).not.toMatch(/\p{Cc}/u);
    }),
  );
});
