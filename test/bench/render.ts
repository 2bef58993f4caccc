// node test/run-ts.mjs test/bench/render.ts [URL ...]: rendering beside Crawlee on apps that are served on
// loopback, and then its memory over 1,000 pages. Needs Linux.
import { chromiumPath } from "../support/browser/chromium.ts";
import { serve } from "./crawl/sites.ts";
import { installPeer } from "./peers/install.ts";
import { measureTree } from "./peers/process-tree.ts";

const PAGES = 1000;
const PARTS = 5;

process.env.SITELUME_BROWSER = chromiumPath();
const sitelume = (url, onSample?) =>
  measureTree(["dist/cli/sitelume.js", "map", url, "--render", "auto", "--no-config"], onSample);

const rows = [];
for (const url of process.argv.slice(2)) {
  const home = installPeer("crawlee@3.18", "playwright@1.66.1");
  const ours = await sitelume(url);
  const theirs = await measureTree(["test/bench/peers/crawlee.mjs", home, chromiumPath(), url]);
  const { nodes } = JSON.parse(ours.stdout);
  rows.push({
    url,
    pages: nodes.length,
    rendered: nodes.filter(({ rendered }) => rendered).length,
    CPU: ours.cpu,
    wall: ours.wall,
    "Crawlee's pages": Number(theirs.stdout),
    "its CPU": theirs.cpu,
    "its wall": theirs.wall,
  });
}
console.table(rows);

const APP = `const n = Number(location.pathname.match(/\\d+/) ?? 0);
self.state = Array.from({ length: 100000 }, (_, at) => ({ at }));
const links = [1, 2, 3, 4].map((at) => '<a href="/' + ((4 * n + at) % ${PAGES}) + '">More</a>');
document.body.innerHTML = "<h1>Page " + n + "</h1>" + "<p>Some text.</p>".repeat(300) + links.join("");`;
const site = await serve((path) =>
  /^\/(\d+|index.html)$/.test(path)
    ? { status: 200, type: "text/html", body: `<!doctype html><body><script>${APP}</script>` }
    : { status: 404, type: "text/plain", body: "" },
);
const samples = [];
let sampledAt = 0;
const { wall } = await sitelume(site.url, (megabytes) => {
  if (performance.now() - sampledAt < 1000) return;
  sampledAt = performance.now();
  samples.push(megabytes());
});
site.close();
const part = (at) => samples.slice((at * samples.length) / PARTS, ((at + 1) * samples.length) / PARTS);
const peaks = Array.from({ length: PARTS }, (_, at) => Math.round(Math.max(...part(at))));
console.log(`${site.asked.size} URLs in ${wall} s. Most MB in each fifth of that time: ${peaks.join(", ")}`);
