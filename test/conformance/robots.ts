// Runs Google's robotstxt-spec-test cases, given as one JSON file, through the crawler's robots.txt reader.
import { readFileSync } from "node:fs";
import { parseRobots } from "../../worker/crawl/visit/robots.ts";

/** The figure in docs/performance.md. When more cases agree, raise both. */
const AGREEING = 372;

const cases = JSON.parse(readFileSync(process.argv[2], "utf8")).filter(({ type }) => type === "STANDARD");
const failed = cases.filter(({ robots, robotsBase64, url, userAgent, expected }) => {
  const body = robotsBase64 ? Buffer.from(robotsBase64, "base64") : Buffer.from(robots);
  const { origin, href } = new URL(url);
  return (parseRobots(origin, body, userAgent).obstacle(href) ? "DISALLOWED" : "ALLOWED") !== expected;
});

for (const { id, conflictsWithRfc9309 } of failed)
  console.log(`  differs: ${id}${conflictsWithRfc9309 ? " (conflicts with RFC 9309)" : ""}`);
console.log(`robots.txt: ${cases.length - failed.length} of ${cases.length} standard cases agree`);
if (cases.length - failed.length !== AGREEING) process.exitCode = 1;
