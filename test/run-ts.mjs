// Runs a TypeScript file with its arguments, which Node 20 cannot do by itself.
// If the file has a default export, that function is called.
import { rm } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { textFiles } from "../cli/tasks/text-files.mjs";

const [file] = process.argv.splice(2, 1);
// Two folders down, like the scripts themselves, so that their relative URLs hold.
const outfile = `dist/scripts/${process.pid}.js`;
await build({
  entryPoints: [file],
  outfile,
  bundle: true,
  packages: "external",
  plugins: [textFiles],
  platform: "node",
  format: "esm",
});
try {
  const { default: main } = await import(pathToFileURL(outfile).href);
  await main?.();
} finally {
  await rm(outfile, { force: true });
}
