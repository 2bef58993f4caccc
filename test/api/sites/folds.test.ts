import { afterAll, expect, test } from "vitest";
import { dashboard } from "../../support/dashboard.ts";
import { linksTo, soundPage } from "../../support/health.ts";
import { startServer } from "../../support/server.ts";
import { file, redirect, serveSite } from "../../support/site.ts";

const server = await startServer();
const api = dashboard(server);
afterAll(server.stop);

test("a scan calls no fault mended or new for joining or leaving a hint that stands for many", async () => {
  const paths = ["/a", "/b", "/c", "/d", "/e"];
  const head = '<link rel="stylesheet" href="/theme.css"><link rel="alternate" hreflang="jp" href="/">';
  const home = (hrefs, name) => soundPage("Home", `<p class="${name}">${linksTo(...hrefs)}`, head);
  const site = await serveSite({
    "/": home([...paths.slice(0, -1), "/e/"], "hero"),
    "/theme.css": file("text/css", ".hero { background: url(gone.png) }"),
    ...Object.fromEntries(paths.map((path) => [path, redirect(`${path}/`)])),
    ...Object.fromEntries(paths.map((path) => [`${path}/`, soundPage(path)])),
  });
  const { id } = await api.add({ url: site.url });
  const first = await api.scan(id);
  site.routes["/"] = home(paths, "plain");
  const second = await api.scan(id);

  expect(first.grades.links).toBeLessThan(100);
  expect(second).toMatchObject({ grades: { links: 100 }, findings: { new: 0, mended: 0 } });
  const kinds = (await api.items(`/${id}/findings?limit=100`)).map(({ kind }) => kind);
  expect(kinds.filter((kind) => /^(broken|moved|unused-image|hreflang)$/.test(kind)).sort()).toEqual([
    "hreflang",
    "moved",
    "unused-image",
  ]);

  site.routes["/"] = home([...paths.slice(0, -1), "/e/"], "plain");
  expect((await api.scan(id)).findings).toMatchObject({ new: 0, mended: 0 });
});
