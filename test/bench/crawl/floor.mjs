// The floor: fetches the URLs in a file, so many at once, and parses nothing.
import { readFileSync } from "node:fs";

const [file, concurrency] = process.argv.slice(2);
const urls = readFileSync(file, "utf8").split("\n").values();

async function lane() {
  for (const url of urls) await (await fetch(url)).arrayBuffer();
}

await Promise.all(Array.from({ length: Number(concurrency) }, lane));
