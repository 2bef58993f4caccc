// Builds dist/: `node cli/tasks/build.mjs [worker] [cli] [web] [types]`, all of them by default.
// A whole build does nothing if dist/ was built from the same sources, so every script may ask for one.
import { rm, writeFile } from "node:fs/promises";
import { build as bundle } from "esbuild";
import { writeDeclarations } from "./declarations.mjs";
import { buildDefinitions, fingerprintOfSources, isBuiltFrom, STAMP } from "./fingerprint.mjs";
import { libraries } from "./libraries.mjs";
import { writeNotices } from "./notices.mjs";
import { buildProgram, keepToAscii } from "./program.mjs";
import { textFiles } from "./text-files.mjs";

const common = {
  bundle: true,
  format: "esm",
  target: "es2023",
  logLevel: "warning",
  metafile: true,
  plugins: [textFiles, libraries],
  define: buildDefinitions(),
};
const forNode = { ...common, outdir: "dist/cli", platform: "node", external: ["workerd", "canvas"] };

const parts = {
  async worker() {
    const result = await bundle({
      ...common,
      entryPoints: ["worker/index.ts"],
      outdir: "dist/worker",
      conditions: ["workerd", "worker", "browser"],
      external: ["cloudflare:*"],
      // The source counts against an isolate's memory. Names stay, for stack traces.
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 200,
    });
    await keepToAscii("dist/worker/index.js");
    return result;
  },
  cli: async () => [
    ...(await buildProgram(forNode)),
    await bundle({
      ...forNode,
      entryPoints: {
        sitelume: "cli/sitelume.ts",
        library: "cli/library/library.ts",
        "validator-thread": "cli/commands/walk/validator-thread.ts",
      },
      splitting: true,
      // Bundled CommonJS packages still call require() for Node's own modules.
      banner: {
        js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);',
      },
    }),
  ],
  web: async () => (await import("vite")).build({ configFile: "web/vite.config.ts", logLevel: "warn" }),
  types: () => writeDeclarations("cli/library/library.ts", "dist/types"),
};

const chosen = process.argv.slice(2);
await (chosen.length > 0 ? buildParts(chosen) : buildWhole());

async function buildWhole() {
  const names = Object.keys(parts);
  const fingerprint = fingerprintOfSources();
  if (isBuiltFrom(fingerprint, names)) return;
  const results = await buildParts(names);
  writeNotices(results.flat().flatMap(sourcesOf), "dist/NOTICES.txt");
  await writeFile(STAMP, fingerprint);
}

async function buildParts(names) {
  await rm(STAMP, { force: true });
  return Promise.all(
    names.map(async (name) => {
      await rm(`dist/${name}`, { recursive: true, force: true });
      return parts[name]();
    }),
  );
}

/** The files that went into a bundle of esbuild's or of vite's. */
function sourcesOf({ metafile, output = [] } = {}) {
  return metafile ? Object.keys(metafile.inputs) : output.flatMap((chunk) => chunk.moduleIds ?? []);
}
