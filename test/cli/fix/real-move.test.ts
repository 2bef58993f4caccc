import { expect, test } from "vitest";
import { isRealMove } from "../../../cli/commands/fix/real-move.ts";

const isMove = (from, to) => isRealMove(...[from, to].map((path) => new URL(path, "https://a.test").href));

test.each([
  ["/old", "/new?a=1"],
  ["/docs", "/docs/"],
  ["/docs/index.html", "/docs/"],
  ["/docs/tea.html", "/docs/tea"],
  ["/docs/v1.2", "/docs/v1.2/"],
  ["/", "https://b.test/"],
  ["/guide/tea", "/tea"],
  ["/login", "/account/login"],
  ["http://a.test/status/404", "/status/404"],
])("a redirect from %s to %s is a move", (from, to) => {
  expect(isMove(from, to)).toBe(true);
});

test.each([
  ["/tea", "/"],
  ["/tea.html", "https://b.test/index.php"],
  ["/docs/tea/green", "/docs/"],
  ["/tea", "http://a.test/tea"],
  ["/tea", "/404.html"],
  ["/tea", "/page-not-found"],
  ["/tea", "/users/sign_in"],
  ["/tea", "/consent?next=%2Ftea"],
  ["/tea", "https://b.test/ask?continue=https://a.test/tea"],
  ["/tea", "https://b.test/authorize?redirect_uri=x"],
  ["/tea", "/tea;jsessionid=12ab"],
])("a redirect from %s to %s is none", (from, to) => {
  expect(isMove(from, to)).toBe(false);
});
