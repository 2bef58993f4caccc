import { expect, it } from "vitest";
import { doc } from "../../model/editions/sites.ts";
import { cli } from "../../support/cli.ts";
import { serveSite } from "../../support/site.ts";

it("gives the sections of a site's menu in its JSON, as map does", async () => {
  const items = (...names) => names.map((name) => `<li><a href="/${name}">${name}</a>`).join("");
  const menu = `<nav><ul><li>Teas<ul>${items("green", "black")}</ul><li>Pots<ul>${items("clay", "iron")}</ul></ul></nav>`;
  const names = ["", "green", "black", "clay", "iron"];
  const site = await serveSite(
    Object.fromEntries(names.map((name) => [`/${name}`, doc({ title: name, menu })])),
  );
  const { nodes } = JSON.parse((await cli(["check", site.url, "--format", "json"])).stdout);
  expect(nodes.map(({ section }) => section.join())).toEqual(["", "Teas", "Teas", "Pots", "Pots"]);
});
