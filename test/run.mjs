// Runs the tests, passing on any arguments, and ends with one line that counts them.
import { parseCLI, startVitest } from "vitest/node";

const { filter, options } = parseCLI(["vitest", "run", ...process.argv.slice(2)]);
const vitest = await startVitest("test", filter, {
  config: "test/vitest.config.ts",
  watch: false,
  ...options,
});
const files = vitest.state.getTestModules();
const states = files.flatMap((file) => [...file.children.allTests()].map((test) => test.result().state));
const count = (state) => states.filter((one) => one === state).length;

// A file can fail with no failing test: in a hook, or while it loads.
const brokenFiles = files.filter((file) => !file.ok() && file.children.allTests("failed").next().done);
const failed = count("failed") + brokenFiles.length + vitest.state.getUnhandledErrors().length;
const skipped = states.length - count("passed") - count("failed");
await vitest.close();

console.log(`${count("passed")} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ""}`);
process.exit(failed > 0 || count("passed") === 0 ? 1 : 0);
