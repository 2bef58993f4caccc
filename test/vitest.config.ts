import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";
import { TEXT_FILES } from "../cli/tasks/text-files.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));

// Keeps wrangler and miniflare off the network.
Object.assign(process.env, {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
});

/** As the build does. In workerd, the rules of wrangler.toml do it. */
const textFiles = {
  name: "text-files",
  load: (id) => (TEXT_FILES.test(id) ? `export default ${JSON.stringify(readFileSync(id, "utf8"))}` : null),
};

const project = (name, include, settings) => ({
  extends: true,
  plugins: [textFiles],
  test: {
    name,
    include,
    server: { deps: { inline: [TEXT_FILES] } },
    setupFiles: ["test/support/setup/seed.ts", "test/support/setup/stay-offline.ts"],
    ...settings,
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
    // More than one for each core, since a test spends much of its time waiting for a server.
    maxWorkers: availableParallelism() + 1,
    // Far more than any test needs alone, so that a busy machine does not fail one.
    testTimeout: 180_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
    projects: [
      // These change no module or global, so their files can share one copy of the code.
      project("unit", ["test/{model,crawl,web,project}/**/*.test.ts"], { isolate: false }),
      project("cli", ["test/cli/**/*.test.ts"]),
      project("worker", ["test/{api,durable,releases}/**/*.test.ts"]),
      workerd,
      project("browser", ["test/browser/**/*.test.ts"], {
        globalSetup: ["test/support/browser/install-chromium.ts"],
      }),
    ],
  },
});
