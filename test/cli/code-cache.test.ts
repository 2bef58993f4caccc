import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folder } from "../support/cli.ts";

it("starts a second run from the code that the first kept, though a crawl has tuned V8 in between", () => {
  const names = Array.from({ length: 30 }, (_, page) => `${page}.html`);
  const root = folder({
    "package.json": '{ "type": "module" }',
    "site/index.html": names.map((name) => `<a href="${name}">${name}</a>`).join(""),
    ...Object.fromEntries(names.map((name) => [`site/${name}`, `<title>${name}</title>`])),
  });
  const installed = join(root, "cli");
  cpSync("dist/cli", installed, { recursive: true, filter: (path) => !path.endsWith(".cache") });
  function cachesAfterRun() {
    const args = [join(installed, "sitelume.js"), "check", "site", "--verify", "internal"];
    execFileSync(process.execPath, args, { cwd: root });
    const caches = readdirSync(installed).filter((name) => name.endsWith(".cache"));
    return caches.map((name) => statSync(join(installed, name)).ino);
  }

  const first = cachesAfterRun();
  expect(first).toHaveLength(1);
  expect(cachesAfterRun()).toEqual(first);
});
