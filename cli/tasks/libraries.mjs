// A plugin for esbuild, which builds some libraries so that they load or run faster.
import { resolve } from "node:path";

/**
 * These step through a page with a `switch` over an enum. Their own builds look each case up in an object,
 * and a build from their sources has numbers there, which takes a fifth less time.
 */
const SOURCES = {
  htmlparser2: "htmlparser2/src/index.ts",
  "encoding-sniffer/sniffer": "encoding-sniffer/src/sniffer.ts",
};

/** zod's messages in some sixty languages would be a tenth of a bundle. */
const ZOD_LOCALES = /zod[\\/]v4[\\/]locales[\\/]index\.js$/;

export const libraries = {
  name: "libraries",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: new RegExp(`^(${Object.keys(SOURCES).join("|")})$`) }, ({ path, importer }) =>
      // Another library may need another version.
      importer.includes("node_modules") ? undefined : { path: resolve("node_modules", SOURCES[path]) },
    );
    onLoad({ filter: ZOD_LOCALES }, () => ({ contents: 'export { default as en } from "./en.js";' }));
  },
};
