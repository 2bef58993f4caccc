import { readFile } from "node:fs/promises";

/** The files that are imported as text: dictionaries, and axe-core, which runs in the crawled page. wrangler.toml says the same. */
export const TEXT_FILES = /\.(aff|dic|toml)$|axe\.min\.js$/;

/** A plugin for esbuild. */
export const textFiles = {
  name: "text-files",
  setup: ({ onLoad }) =>
    onLoad({ filter: TEXT_FILES }, async ({ path }) => ({
      contents: `module.exports = ${JSON.stringify(await readFile(path, "utf8"))};`,
    })),
};
