import { defineConfig } from "vitest/config";

const project = (name, include, more = {}) => ({
  extends: true,
  test: { name, include, ...more },
});

export default defineConfig({
  test: {
    root: new URL("..", import.meta.url).pathname,
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      project("unit", ["test/{model,crawl,web}/**/*.test.ts"]),
      project("cli", ["test/cli/**/*.test.ts"]),
      project("worker", ["test/{api,durable}/**/*.test.ts"]),
      project("browser", ["test/browser/**/*.test.ts"]),
    ],
  },
});
