import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";

test("every link within the README and the manual works, by sitelume's own check", async () => {
  const pages = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", "docs"];
  const { code, stdout } = await cli(["check", ...pages, "--verify", "internal", "--fail-on", "warning"]);
  expect(code, stdout).toBe(0);
});
