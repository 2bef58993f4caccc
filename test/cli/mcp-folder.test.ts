import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { cliCommand, folder } from "../support/cli.ts";
import { page } from "../support/site.ts";

async function agentIn(cwd: string) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ ...cliCommand(["mcp"]), cwd }));
  onTestFinished(() => client.close());
  // From here on the client holds each result to its tool's schema.
  await client.listTools();
  return (name: string, input: Record<string, unknown>) => client.callTool({ name, arguments: input });
}

test("an agent checks, searches and reads the Markdown and the built site under its working directory", async () => {
  const call = await agentIn(
    folder({
      ".git/HEAD": "",
      ".gitignore": "dist",
      "README.md": "# Kettle\n\nIt boils water. See [one](a.md) and [two](b.md).",
      "dist/index.html": page("Home", "/gone"),
    }),
  );
  const first = (await call("check_links", { url: ".", limit: 1 })).structuredContent;
  expect(first.fromSite.findings).toMatchObject([{ kind: "broken", from: [{ file: "README.md", line: 3 }] }]);
  const second = await call("check_links", { url: ".", limit: 1, cursor: first.next });
  expect(second.structuredContent.fromSite.findings[0].url).toMatch(/b\.md$/);

  const built = await call("check_links", { url: "dist" });
  expect(built.structuredContent.fromSite.findings).toMatchObject([{ from: [{ file: "dist/index.html" }] }]);
  expect((await call("search_site", { url: ".", query: "boils" })).structuredContent.total).toBe(1);
  expect((await call("read_page", { url: "README.md" })).structuredContent.fromSite.markdown).toContain(
    "It boils",
  );
});

test("an agent is given nothing outside its working directory", async () => {
  const top = folder({ "work/README.md": "", "private/README.md": "# Secret" });
  symlinkSync("../private", join(top, "work/door"));
  const call = await agentIn(join(top, "work"));
  for (const url of [
    "..",
    "../private/README.md",
    join(top, "private"),
    "door",
    "./door/README.md",
    "./gone",
  ])
    for (const tool of ["check_links", "read_page", "start_job"])
      expect(await call(tool, { url })).toMatchObject({
        isError: true,
        content: [{ text: expect.stringContaining("There is no folder or file named") }],
      });
});
