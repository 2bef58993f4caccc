// node test/run-ts.mjs test/bench/platform/rows.ts [PAGES]: the rows that a job and a scan write for each page, which Cloudflare bills.
import { setTimeout as sleep } from "node:timers/promises";
import { startWrappedServer } from "../../support/platform/wrapped-server.ts";
import { generated, serve } from "../crawl/sites.ts";

const PAGES = Number(process.argv[2] ?? 1000);

/** The same pages, each with two images and three outside links of its own. */
function illustrated(pages) {
  return (path) => {
    if (path.endsWith(".png")) return { status: 200, type: "image/png", body: "x" };
    const answer = pages(path);
    const images = [1, 2].map((n) => `<img alt="" src="${path}.${n}.png">`);
    const links = [1, 2, 3].map((n) => `<a href="http://outside.test/${n}${path}">Source</a>`);
    return { ...answer, body: answer.body + [...images, ...links].join("") };
  };
}

const server = await startWrappedServer("test/bench/platform/count-rows.ts");
const written = async () => (await fetch(`${server.origin}/rows`)).json();
async function until(route) {
  while ((await server.json(route)).state !== "done") await sleep(500);
}
let siteId = 0;
async function scan() {
  const { id } = await server.json(`/api/sites/${siteId}/scans`, { method: "POST" });
  await until(`/api/sites/${siteId}/scans/${id}`);
}
const KINDS = {
  job: async (url) => until(`/api/crawls/${(await server.json("/api/crawls", { json: { url } })).id}`),
  async "first scan"(url) {
    siteId = (await server.json("/api/sites", { json: { url } })).id;
    await scan();
  },
  "second scan": scan,
  "third scan": scan,
};

for (const [name, pages] of Object.entries({
  plain: generated(PAGES),
  illustrated: illustrated(generated(PAGES)),
})) {
  const site = await serve(pages);
  for (const [kind, crawl] of Object.entries(KINDS)) {
    const before = await written();
    await crawl(site.url);
    console.log(
      `A ${kind} of the ${name} site: ${(((await written()) - before) / PAGES).toFixed(2)} rows a page`,
    );
  }
  site.close();
}
await server.stop();
