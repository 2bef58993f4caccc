import { expect, it } from "vitest";
import { cli, folder } from "../../support/cli.ts";

it("blames a build neither for its second error page nor for a part that holds only scripts", async () => {
  const page = (title) => `<title>${title}</title><p>${`This is all about ${title}. `.repeat(30)}`;
  const site = folder({
    "index.html": page("Home"),
    "404.html": page("Lost"),
    "404/index.html": page("Lost"),
    "parts/scripts.html": "<script>window.chunks = {}</script>",
    "parts/menu.html": '<nav><a href="/">Home</a></nav>',
  });
  const { stdout } = await cli([
    "check",
    site,
    "--verify",
    "internal",
    "--rules",
    "orphan,duplicate",
    "--format",
    "json",
  ]);
  const found = JSON.parse(stdout).graph.findings.map(({ kind, url }) => `${kind} ${new URL(url).pathname}`);
  expect(found).toEqual(["orphan /parts/menu.html"]);
});
