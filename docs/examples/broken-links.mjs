// node broken-links.mjs example.com
import { crawl } from "sitelume";

const { nodes, graph } = await crawl(process.argv[2] ?? "", { maxPages: 500 });

console.log(`${nodes.length} pages`);
for (const { kind, url, from } of graph.findings) {
  if (kind === "broken") console.log(`${url} is linked from ${from[0]?.url}`);
}
