// The floor for a repository: markdown-it turns each Markdown file into HTML, and nothing is checked.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";

const [root] = process.argv.slice(2);
const parser = new MarkdownIt({ html: true });

for (const name of readdirSync(root, { recursive: true }))
  if (/\.mdx?$/.test(name)) parser.render(readFileSync(join(root, name), "utf8"));
