import { Console } from "node:console";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { mcpServer } from "../../../worker/mcp/server.ts";
import { fixTool } from "./fix-tool.ts";
import { LocalBackend } from "./local-backend.ts";

export async function runMcp(): Promise<void> {
  // stdout carries the protocol alone, whatever a library may log.
  globalThis.console = new Console(process.stderr);
  const backend = new LocalBackend();
  const server = mcpServer(backend, [fixTool(backend)]);
  // A client leaves by closing stdin. Once the crawls have stopped, nothing keeps the process alive.
  process.stdin.once("end", () => Promise.all([server.close(), backend.close()]));
  await server.connect(new StdioServerTransport());
}
