// Times everything that users call, on a small and a large manual, or on the built sites in BENCH_FOLDERS.
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { FORMATS } from "../../../worker/model/exports/formats.ts";
import { REPORT_FORMATS } from "../../../worker/model/reports/check/formats.ts";
import { cliCommand } from "../../support/cli.ts";
import { startServer } from "../../support/server.ts";
import { CLI, measure, NODE } from "./processes.ts";
import { DOWNLOADS, filesIn, manualFolder, serve } from "./sites.ts";
import { cpuSeconds, timed } from "./worker.ts";

const [GRAPH, LOG, OUTPUT] = ["calls.json", "calls.log", "calls.out"].map((name) => join(DOWNLOADS, name));
const MCP_WAIT = { timeout: 300_000 };

export async function timeCalls() {
  const folders = process.env.BENCH_FOLDERS?.split(delimiter) ?? ["git", "postgresql"].map(manualFolder);
  const rows = new Map();
  const note = (label, seconds) => rows.set(label, [...(rows.get(label) ?? []), seconds.toFixed(2)]);
  for (const folder of folders) {
    const site = await serve(filesIn(folder));
    for (const [label, args] of commands(site.url, folder)) note(label, (await measure(args)).cpu);
    await timeServer(site.url, note);
    await timeMcp(site.url, note);
    site.close();
  }
  console.log(`\nCPU seconds for ${folders.join(", ")}`);
  for (const [label, cells] of rows)
    console.log(`  ${label.padEnd(34)}${cells.map((cell) => cell.padStart(8)).join("")}`);
}

function commands(url, folder) {
  const crawling = (...args) => [CLI, ...args, "--verify", "internal", "--no-config"];
  const inFormats = (command, formats, target = url) =>
    formats.map((format) => [
      `${command} --format ${format}`,
      crawling(command, target, "--format", format, "-o", OUTPUT),
    ]);
  const library = `await (await import("./dist/cli/library.js")).crawl("${url}")`;
  return [
    ["map", crawling("map", url, "-o", GRAPH)],
    ...inFormats("map", [...Object.keys(FORMATS).slice(1), "svg", "html"]),
    ...inFormats("check", Object.keys(REPORT_FORMATS)),
    ...inFormats("audit", ["text", "json", "markdown", "csv", "html"]),
    ["check of the folder", crawling("check", folder)],
    ["fix of the folder", [CLI, "fix", folder, "--verify", "internal", "--no-config"]],
    ["redirects", [CLI, "redirects", GRAPH, url, "--verify", "internal", "--no-config"]],
    ["check of the saved graph", [CLI, "check", GRAPH, "--no-config"]],
    ["check --from", crawling("check", url, "--from", GRAPH)],
    ["diff", [CLI, "diff", GRAPH, GRAPH]],
    ["walk of 1,000 hits", [CLI, "walk", url, "--seed", "1", "--no-config", "-o", LOG]],
    ["report", [CLI, "report", LOG]],
    ["the library's crawl()", ["--input-type=module", "--eval", library]],
  ];
}

async function timeServer(url, note) {
  const server = await startServer();
  async function counted(label, work) {
    const before = cpuSeconds(server);
    await work();
    note(label, cpuSeconds(server) - before);
  }
  await counted("/json of 200 pages", () => timed(server, `/json/${url}?maxPages=200&verify=internal`));
  await counted("A job and its graph", async () => {
    const { id } = await server.json("/api/crawls", { json: { url } });
    await timed(server, `/api/crawls/${id}/events`);
    await timed(server, `/api/crawls/${id}/graph`);
  });
  await counted("A scan", async () => {
    const { id } = await server.json("/api/sites", { json: { url, options: { verify: "internal" } } });
    await server.json(`/api/sites/${id}/scans`, { method: "POST" });
    while ((await server.json(`/api/sites/${id}`)).scanning) await sleep(200);
  });
  await server.stop();
}

/** The tools are called in one session, so later ones may use what an earlier one crawled. */
async function timeMcp(url, note) {
  const transport = new StdioClientTransport({ ...cliCommand(["mcp"], CLI), command: NODE });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  const ticks = () => readFileSync(`/proc/${transport.pid}/stat`, "utf8").split(" ").slice(13, 15);
  const cpu = () => (Number(ticks()[0]) + Number(ticks()[1])) / 100;
  note("MCP: its start", cpu());
  const tools = {
    read_page: {},
    map_site: {},
    check_links: { verify: "internal" },
    search_site: { query: "how to change the configuration" },
    audit_site: {},
  };
  for (const [name, more] of Object.entries(tools)) {
    const before = cpu();
    const { isError, content } = await client.callTool(
      { name, arguments: { url, ...more } },
      undefined,
      MCP_WAIT,
    );
    if (isError) throw new Error(`${name}: ${content[0].text}`);
    note(`MCP: ${name}`, cpu() - before);
  }
  await client.close();
}
