import { readFile } from "node:fs/promises";

/** The files that are imported as text: dictionaries, and axe-core, which runs in the crawled page. wrangler.toml says the same. */
export const TEXT_FILES = /\.(aff|dic|toml)$|axe\.min\.js$/;

/**
 * A plugin for esbuild. The text must not be a CommonJS module's whole export: esbuild would make an object that
 * inherits from `String.prototype`, after which V8 reads every string's characters six times as slowly.
 */
export const textFiles = {
  name: "text-files",
  setup: ({ onLoad }) =>
    onLoad({ filter: TEXT_FILES }, async ({ path }) => ({
      contents: `export default ${JSON.stringify(await readFile(path, "utf8"))};`,
    })),
};
