import { readFile } from "node:fs/promises";

/** The app for an HTML export. The command line runs from dist/cli, beside the web app's build. */
export async function readViewer(): Promise<{ script: string; style: string }> {
  const read = (name: string): Promise<string> =>
    readFile(new URL(`../web/${name}`, import.meta.url), "utf8");
  return { script: await read("viewer.js"), style: await read("viewer.css") };
}
