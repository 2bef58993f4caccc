import { svelte } from "@sveltejs/vite-plugin-svelte";
import { build, defineConfig, type Plugin, type UserConfig } from "vite";

/** On a slow machine the bundler would print a profile of itself. */
const checks = { bundlerTimings: false };

const APP: UserConfig["build"] = {
  emptyOutDir: true,
  // The Content-Security-Policy allows no script or font from a data: URL.
  assetsInlineLimit: 0,
  modulePreload: { polyfill: false },
  rolldownOptions: {
    checks,
    // The model is pure, so a part of it comes only with the screens that use it.
    treeshake: { moduleSideEffects: (id) => !id.includes("/worker/model/") },
    output: {
      // One script for the first load: it compresses better than the pieces that lazy screens would share.
      // It takes what its modules use, and not all that they import.
      codeSplitting: { groups: [{ name: "app", tags: ["$initial"], includeDependenciesRecursively: false }] },
      // That script lists every piece, so their names are short.
      chunkFileNames: "assets/[hash].js",
    },
  },
};

/** One script and one stylesheet, which the HTML export holds inline. */
const VIEWER: UserConfig["build"] = {
  emptyOutDir: false,
  rolldownOptions: { checks },
  lib: {
    entry: "viewer/main.ts",
    formats: ["iife"],
    name: "viewer",
    fileName: () => "viewer.js",
    cssFileName: "viewer",
  },
};

const viewerToo: Plugin = {
  name: "viewer-too",
  apply: "build",
  async closeBundle() {
    await build({ configFile: import.meta.filename, mode: "viewer", logLevel: "warn" });
  },
};

export default defineConfig(({ mode }) => ({
  root: import.meta.dirname,
  plugins: [
    svelte({ configFile: false, compilerOptions: { runes: true, discloseVersion: false } }),
    mode !== "viewer" && viewerToo,
  ],
  worker: { format: "es" },
  build: { outDir: "../dist/web", target: "es2023", ...(mode === "viewer" ? VIEWER : APP) },
}));
