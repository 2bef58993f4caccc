import { resolve } from "node:path";

const SOURCES = {
  htmlparser2: "htmlparser2/src/index.ts",
  "encoding-sniffer/sniffer": "encoding-sniffer/src/sniffer.ts",
};

/**
 * A plugin for esbuild. These libraries step through a page with a `switch` over an enum. Their own builds look
 * each case up in an object, and a build from their sources has numbers there, which takes a fifth less time.
 */
export const librarySources = {
  name: "library-sources",
  setup: ({ onResolve }) =>
    onResolve({ filter: new RegExp(`^(${Object.keys(SOURCES).join("|")})$`) }, ({ path, importer }) =>
      // Another library may need another version.
      importer.includes("node_modules") ? undefined : { path: resolve("node_modules", SOURCES[path]) },
    ),
};
