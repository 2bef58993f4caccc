// Builds dist/: `node cli/tasks/build.mjs [worker] [cli] [web]`, all three by default.
import { rm } from "node:fs/promises";
import { build as bundle } from "esbuild";
import { build as vite } from "vite";

const common = { bundle: true, format: "esm", target: "es2023", logLevel: "warning" };

const parts = {
  worker: () =>
    bundle({
      ...common,
      entryPoints: ["worker/index.ts"],
      outdir: "dist/worker",
      conditions: ["workerd", "worker", "browser"],
      external: ["cloudflare:*"],
    }),
  cli: () =>
    bundle({
      ...common,
      entryPoints: { sitelume: "cli/sitelume.ts", "validator-thread": "cli/walk/validator-thread.ts" },
      outdir: "dist/cli",
      platform: "node",
      splitting: true,
      external: ["workerd", "canvas"],
      loader: { ".toml": "text" },
      // Bundled CommonJS packages still call require() for Node's own modules.
      banner: {
        js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
      },
    }),
  web: () => vite({ configFile: "web/vite.config.ts", logLevel: "warn" }),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
await Promise.all(
  chosen.map(async (name) => {
    await rm(`dist/${name}`, { recursive: true, force: true });
    await parts[name]();
  }),
);
