import { afterAll, afterEach, expect, test } from "vitest";
import { dashboard, refusal } from "../../support/dashboard.ts";
import { startServer } from "../../support/server.ts";

const server = await startServer({ flags: [] });
const api = dashboard(server);
const sites = async () => (await api.items("?sort=url")).map(({ url, name }) => `${url} ${name}`);

afterAll(server.stop);
afterEach(async () => {
  for (const { id } of await api.items("")) await api.call(`/${id}`, { method: "DELETE" });
});

test("an import with a quote that is never closed names that line, and adds no site", async () => {
  const rows = ["url,owner", "mill.test,Ada", 'forge.test,"Smith, Jones', "dairy.test,Eve"];
  expect(await refusal(api.send("/import", rows.join("\n")))).toEqual([
    400,
    expect.stringMatching(/line 3/i),
  ]);
  expect(await api.items("")).toEqual([]);
});

const TITLES = [
  "Website",
  "Website,",
  "Site\nAs of Monday\n",
  "Links,For the audit",
  "URL",
  "Domain\nWebsite",
];

test.each(TITLES)("the title %j is not taken for the headings", async (title) => {
  const table = `${title}\nName,URL\nWebsite,forge.test\nMill,mill.test\n`;
  expect(await api.json("/import", { method: "POST", body: table })).toMatchObject({
    created: 2,
    ignored: [],
  });
  expect(await sites()).toEqual(["https://forge.test/ Website", "https://mill.test/ Mill"]);
  expect(await api.json("/paste", { method: "POST", body: table })).toMatchObject({ known: 2, skipped: 0 });
});

test.each(["Website\nurl", "Website", "Our sites\nWebsite"])("%j heads a list of one column", async (top) => {
  await api.send("/import", `${top}\nmill.test`);
  expect(await sites()).toEqual(["https://mill.test/ mill.test"]);
});

test.each([
  ["Website\nurl,name\nnot an address,Forge\nmill.test,Mill", "Line 3"],
  ["url,name\nWebsite,\nmill.test,Mill", "Line 2"],
  ["url,name\nnot an address,Forge\nurl,name\nmill.test,Mill", "Line 2"],
  ["url,name\nnot an address,Forge", "Line 2"],
])("a bad row just below the headings of %j is still named", async (table, line) => {
  expect(await refusal(api.send("/import", table))).toEqual([400, expect.stringContaining(line)]);
});
