import { fileURLToPath } from "node:url";
import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL("..", import.meta.url));

// Keeps wrangler and miniflare off the network.
Object.assign(process.env, {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
});

const project = (name, include, globalSetup = []) => ({
  extends: true,
  test: {
    name,
    include,
    globalSetup,
    setupFiles: ["test/support/setup/seed.ts", "test/support/setup/stay-offline.ts"],
  },
});

/** Runs inside workerd, for what needs a Durable Object's own storage or a controlled clock. */
const workerd = {
  extends: true,
  plugins: [
    cloudflareTest({
      wrangler: { configPath: `${root}wrangler.toml` },
      miniflare: {
        outboundService: () => Promise.reject(new Error("Tests in workerd may not use the network")),
      },
    }),
  ],
  test: {
    name: "workerd",
    include: ["test/workerd/**/*.test.ts"],
    setupFiles: ["test/support/setup/seed.ts"],
  },
};

export default defineConfig({
  test: {
    root,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      project("unit", ["test/{model,crawl,web}/**/*.test.ts"]),
      project("cli", ["test/cli/**/*.test.ts"]),
      project("worker", ["test/{api,durable,releases}/**/*.test.ts"]),
      workerd,
      project("browser", ["test/browser/**/*.test.ts"], ["test/support/browser/install-chromium.ts"]),
    ],
  },
});
