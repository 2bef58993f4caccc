// Builds the command line for a quick start: as one script, which `cli/sitelume.ts` compiles from V8's code cache.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { TEXT_FILES } from "./text-files.mjs";

/** These are large, and few runs need them. Each is built apart, and shares no state with the script. */
const APART =
  /^(re2js|tldts|tough-cookie|css-select|csv-parse\/.*|ws|unpdf\/pdfjs)$|\.(dic|aff)$|axe\.min\.js$/;

/** Every crawl imports these, and most never use them. They are loaded when an export is first asked for. */
const LAZY =
  /^(domutils|re2js|tldts|tough-cookie|ipaddr\.js|node:(child_process|crypto|dns|fs\/promises|os|zlib))$/;

/** Takes the options that all bundles for Node share, and gives esbuild's results. */
export async function buildProgram(options) {
  const apart = {};
  const commonJs = { ...options, format: "cjs", outExtension: { ".js": ".cjs" }, minifyWhitespace: true };
  const script = await build({
    ...commonJs,
    entryPoints: ["cli/main.ts"],
    plugins: [lazyModules, modulesApart(apart), ...options.plugins],
    define: { ...options.define, "import.meta.url": "ownUrl" },
    banner: { js: '(function (require, ownUrl) { "use strict";' },
    footer: { js: "})" },
    lineLimit: 200,
    supported: { "dynamic-import": false },
  });
  await keepToAscii(join(options.outdir, "main.cjs"));
  return [script, await build({ ...commonJs, entryPoints: apart })];
}

/** Such a file needs no decoding, and half the memory. esbuild leaves other characters in regular expressions. */
export async function keepToAscii(file) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  await writeFile(file, (await readFile(file, "utf8")).replace(/[\x80-\uffff]/g, escaped));
}

/** Leaves a `require` in the place of each, and notes its source under the name of the file that is required. */
function modulesApart(apart) {
  return {
    name: "modules-apart",
    setup({ onResolve, onLoad, resolve }) {
      onResolve({ filter: APART }, async ({ path, resolveDir, pluginData }) => {
        if (pluginData) return undefined;
        const name = `apart/${path.replace(/^.*(node_modules|\.)\//, "").replace(/\W+/g, "-")}`;
        apart[name] = (await resolve(path, { resolveDir, kind: "import-statement", pluginData: true })).path;
        const file = `./${name}.cjs`;
        return TEXT_FILES.test(path) ? { path: file, namespace: "default" } : { path: file, external: true };
      });
      onLoad({ filter: /./, namespace: "default" }, ({ path }) => ({
        contents: `export default require("${path}").default;`,
      }));
      onResolve({ filter: /./, namespace: "default" }, ({ path }) => ({ path, external: true }));
    },
  };
}

const lazyModules = {
  name: "lazy-modules",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: LAZY }, ({ path, namespace, pluginData }) =>
      namespace === "lazy" || pluginData ? undefined : { path, namespace: "lazy" },
    );
    onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => {
      const module = await import(path);
      const names = Object.keys({ ...module.default, ...module });
      const getters = names.map((name) => `get "${name}"() { return require("${path}")["${name}"]; }`);
      return { contents: `module.exports = { ${getters.join()} };`, resolveDir: "." };
    });
  },
};
