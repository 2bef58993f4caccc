import { svelte } from "@sveltejs/vite-plugin-svelte";
import { build, defineConfig, type Plugin, type UserConfig } from "vite";

const APP: UserConfig["build"] = {
  outDir: "../dist/web",
  // The Content-Security-Policy allows no script or font from a data: URL.
  assetsInlineLimit: 0,
  modulePreload: { polyfill: false },
};

/** One script and one stylesheet, which the HTML export holds inline. */
const VIEWER: UserConfig["build"] = {
  outDir: "../dist/web/viewer",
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
  plugins: [svelte({ configFile: false }), mode !== "viewer" && viewerToo],
  worker: { format: "es" },
  build: { emptyOutDir: true, target: "es2023", ...(mode === "viewer" ? VIEWER : APP) },
}));
