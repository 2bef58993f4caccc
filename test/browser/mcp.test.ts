import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { chromiumPath } from "../support/browser/chromium.ts";
import { cliCommand } from "../support/cli.ts";
import { OWNER, startServer } from "../support/server.ts";
import { serveSite } from "../support/site.ts";

process.env.SITELUME_BROWSER = chromiumPath();

const TEXT = Array(30).fill("Green tea is picked in spring.").join(" ");

const TRANSPORTS = {
  stdio: async () => new StdioClientTransport({ ...cliCommand(["mcp"]), env: process.env }),
  async HTTP() {
    const { origin, stop } = await startServer();
    onTestFinished(stop);
    return new StreamableHTTPClientTransport(new URL("/mcp", origin), { requestInit: { headers: OWNER } });
  },
};

test.each(Object.keys(TRANSPORTS))(
  "read_page runs a page's scripts if it is asked to, over %s",
  async (name) => {
    const { url } = await serveSite({
      "/": `<title>Tea</title><main><p>${TEXT}<p id=stock></p></main>
      <script>stock.textContent = 3 * 4 + " are left." + location.hash</script>`,
    });
    const client = new Client({ name: "test", version: "1" });
    await client.connect(await TRANSPORTS[name]());
    onTestFinished(() => client.close());
    const read = async (input) =>
      (await client.callTool({ name: "read_page", arguments: { url, ...input } })).structuredContent;

    const { crawl, fromSite } = await read({});
    expect(fromSite.markdown).toBe(TEXT);
    expect((await read({ render: true, crawl })).fromSite.markdown).toMatch(/12 are left/);
    expect((await read({ render: "always", selector: "#stock" })).fromSite.markdown).toBe("12 are left.");
    const route = `${url}#/green`;
    expect((await read({ url: route, render: true })).fromSite.markdown).toMatch(/12 are left.#\/green/);
    expect((await read({ url: route })).fromSite.markdown).toBe(TEXT);
  },
);
