import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^[^\0(]*node_modules\/(@[^/]+\/)?[^/]+/;

/** Credits every package that a bundled file comes from, with its licence. */
export function writeNotices(sources, target) {
  const folders = new Set(sources.flatMap((source) => PACKAGE_FOLDER.exec(source)?.[0] ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  writeFileSync(target, ["sitelume bundles these packages.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`));
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
}
