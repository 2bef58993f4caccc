import { expect, test } from "vitest";
import { graphOf, paths } from "../support/crawl.ts";
import { file, page, serveSite, sitemap } from "../support/site.ts";

test.each([
  ["a PDF", file("application/pdf"), "is served as application/pdf"],
  ["without a type", file(null, "%PDF-1.7"), "has no Content-Type and does not look like HTML"],
  ["empty", { body: "" }, "answers 200 with no content"],
  ["a 204", { status: 204 }, "answers 204 with no content"],
])("a start that is %s is noted, also if a sitemap gives pages", async (_, start, why) => {
  const site = await serveSite({ "/start": start, "/a": page("A") });
  site.routes["/sitemap.xml"] = sitemap(`${site.origin}/a`);
  const { graph } = await graphOf(`${site.origin}/start`);
  expect(graph.notes).toEqual([`${site.origin}/start ${why}, so it has no links to follow.`]);
});

test("a sitemap as the start, and a page without a type, need no note", async () => {
  const site = await serveSite({ "/": file(null, page("Home")) });
  site.routes["/sitemap.xml"] = sitemap(site.url);
  for (const url of [site.url, `${site.origin}/sitemap.xml`])
    expect((await graphOf(url)).graph.notes).toBeUndefined();
});

test("an include pattern that matches no page is noted", async () => {
  const site = await serveSite({ "/": page("Home", "/a"), "/a": page("A") });
  expect((await graphOf(site.url, { include: ["/nothing"] })).graph.notes).toEqual([
    "Only the start was read, since no page that it leads to matches an include pattern.",
  ]);
  expect((await graphOf(site.url, { include: ["/a"] })).graph.notes).toBeUndefined();
});

test.each([429, 503])(
  "a start that answers %i and asks to wait is not said to want a login",
  async (status) => {
    const site = await serveSite({ "/": { status, headers: { "retry-after": "86400" } } });
    await expect(graphOf(site.url)).rejects.toThrow(/\. The site asks crawlers to wait\. Try again later\.$/);
  },
);

test.each([{ render: "never" }, {}])(
  "without a browser, and with %j, a route is only a fragment",
  async (options) => {
    const site = await serveSite({ "/": page("Home", "/a"), "/a": page("A", "/") });
    const { nodes, graph } = await graphOf(`${site.url}#/p/3`, options);
    expect([paths(nodes), graph.findings]).toEqual([["/", "/a"], []]);
  },
);
