import { Command } from "commander";

const EXAMPLE = `
An MCP client starts this command itself. Add it to the client's configuration:
  { "mcpServers": { "sitelume": { "command": "sitelume", "args": ["mcp"] } } }`;

export function mcpCommand(): Command {
  return new Command("mcp")
    .description("give an AI agent tools to map, check, read and search sites, over stdio")
    .addHelpText("after", EXAMPLE)
    .action(async () => (await import("./run.ts")).runMcp());
}
