import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { cli, folder } from "../../support/cli.ts";
import { sampleFinding, sampleGraph } from "../../support/graphs/sample-graph.ts";
import { page, serveSite } from "../../support/site.ts";

const HOME = `<title>Home</title><nav><a href="/a#lost">=A</a></nav>
<main><a href="/gone" rel="Nofollow ugc">Gone, "really"</a></main>
<footer><a href="/a">Again</a></footer>`;

test("a saved graph gives what its crawl gave, without the site", async () => {
  const cwd = folder();
  const run = (...args) => cli(args, { cwd });
  const { url } = await serveSite({ "/": HOME, "/a": page("A") });
  const [live] = await Promise.all([run("check", url, "-f", "csv"), run("map", url, "-o", "site.graph")]);
  expect(await run("check", "site.graph", "-f", "csv")).toEqual({ ...live, code: 1 });
  expect((await run("map", "site.graph", "-f", "sitemap")).stdout).toContain(`<loc>${url}a</loc>`);

  const baseline = ["--baseline", "known.json", "--rules", "broken", "--verify", "internal"];
  await run("check", "site.graph", ...baseline, "--update-baseline", "-f", "json", "-o", "checked.json");
  const [known, again] = await Promise.all([
    run("check", "site.graph", ...baseline),
    run("check", "checked.json", "-f", "json"),
  ]);
  expect(known).toMatchObject({ code: 0, stdout: expect.stringContaining("Nothing was requested") });
  expect(again.code).toBe(1);
  expect(JSON.parse(again.stdout).graph.findings).toEqual([expect.not.objectContaining({ known: true })]);
});

test("a graph that does not name its rules is read from stdin", async () => {
  const input = JSON.stringify(sampleGraph({ "/": {} }, { findings: [sampleFinding("/gone")] }));
  const { code, stdout } = await cli(["check", "-", "--rules", "broken"], { input });
  expect([code, stdout]).toEqual([1, expect.not.stringContaining("nothing to go on")]);
});

test.each([
  ["map site.json -f links", "The format links needs a crawl"],
  ["map site.json --max-pages 5 --no-robots", "--no-robots and --max-pages cannot apply"],
  ["check site.json --rules image-alt", "site.json was saved without running image-alt"],
  ["check none.json", "Cannot read none.json: there is no such file"],
])("%s is refused", async (line, message) => {
  const cwd = folder({ "site.json": JSON.stringify(sampleGraph({ "/": {} })) });
  const stderr = expect.stringContaining(message);
  expect(await cli(line.split(" "), { cwd })).toEqual({ code: 2, stdout: "", stderr });
});

test("the format links has a row for each link", async () => {
  const { url } = await serveSite({ "/": HOME, "/a": page("A") });
  expect(parse((await cli(["map", url, "-f", "links"])).stdout)).toEqual([
    ["source", "target", "text", "rel", "line", "place", "kind", "status", "verdict"],
    [url, `${url}a#lost`, "'=A", "", "1", "menu", "page", "200", "ok"],
    [url, `${url}gone`, 'Gone, "really"', "nofollow ugc", "2", "content", "page", "404", "broken"],
    [url, `${url}a`, "Again", "", "3", "footer", "page", "200", "ok"],
  ]);
});
