#!/usr/bin/env node
// Starts main.ts, which is built as one script. Compiling that takes longer than a small crawl does, so the code
// that V8 made of it in a command's first run is kept beside it, where only those can write who could change it.

// An `import` would evaluate all of a module's exports, and so load more of Node.
const fs = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { Script } = process.getBuiltinModule("node:vm");

const args = process.argv.slice(2);
const command = /^[a-z]+$/.exec(args[0] ?? "")?.[0] ?? "check";
const main = new URL("main.cjs", import.meta.url);
const cache = new URL(`${command}-${process.version}.cache`, import.meta.url);

const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
const script = new Script(fs.readFileSync(main, "latin1"), { filename: main.href, cachedData });
const onlyAsks = args.length === 0 || args.some((arg) => /^(-h|--help|-V|--version)$/.test(arg));
if (script.cachedDataRejected !== false && !onlyAsks) process.once("exit", keepCode);
script.runInThisContext()(createRequire(main), main.href);

/** A run that could not do its work has compiled too little to be of use. */
function keepCode(exitCode: number): void {
  if (exitCode > 1) return;
  const draft = new URL(`${process.pid}.cache`, import.meta.url);
  try {
    fs.writeFileSync(draft, script.createCachedData());
    fs.renameSync(draft, cache);
  } catch {
    // An installation that is read-only starts a little slower.
  }
}
