import { expect, test } from "vitest";
import { findEditions } from "../../../worker/model/editions/find.ts";
import { atOnce } from "../../../worker/model/work.ts";

test("a subdomain is a language or a version, but a shop is neither", () => {
  const hosts = { www: "en", de: "de", v1: "en", shop: "en" };
  const pages = Object.entries(hosts).flatMap(([host, lang]) =>
    ["", "a", "b"].map((name) => ({ url: `https://${host}.kettle.test/${name}`, works: true, lang })),
  );
  const editions = atOnce(
    findEditions({ pages, linksOf: () => [], similarity: () => 0, headingOf: (node) => `On ${node % 3}` }),
  );
  expect([1, 4, 7, 10].map((node) => [editions.of(node), editions.twinOf(node)])).toEqual([
    [undefined, undefined],
    ["de", 1],
    ["v1", 1],
    [undefined, undefined],
  ]);
});
