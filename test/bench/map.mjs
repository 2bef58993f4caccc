// Runs one of the map's benchmarks, from the project's folder: `node test/bench/map.mjs layout|canvas [GRAPH.json ...]`.
// Node 20 does not read TypeScript, so the benchmark is bundled first.
import { spawnSync } from "node:child_process";
import { build } from "esbuild";

const [name, ...files] = process.argv.slice(2);
if (name !== "layout" && name !== "canvas") {
  console.error("Usage: node test/bench/map.mjs layout|canvas [GRAPH.json ...]");
  process.exit(2);
}
const { outputFiles } = await build({
  entryPoints: [`test/bench/map-${name}.ts`],
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
  write: false,
});
const { status } = spawnSync(process.execPath, ["--input-type=module", "-", ...files], {
  input: outputFiles[0].text,
  stdio: ["pipe", "inherit", "inherit"],
});
process.exitCode = status ?? 1;
