import { Command } from "commander";
import * as z from "zod";
import { parseOptions } from "../../../worker/crawl/options/options.ts";
import { count } from "../../../worker/crawl/options/values.ts";
import type { ServeFlags } from "../../serve/serve.ts";

const portSchema = z.object({ port: count(0, 65_535) });

export function serveCommand(): Command {
  return new Command("serve")
    .description("run the web app and the API on this machine")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--port <port>", "the port to listen on; 0 picks a free one", "8787")
    .option("--data <dir>", "where the cache, jobs and token are kept", ".sitelume")
    .option("--allow-private", "let crawls reach localhost and private networks")
    .option("--demo", "also serve a demo site, on loopback")
    .option("--trust-header <name>", "the header in which your reverse proxy names the client")
    .addHelpText(
      "after",
      "\nExamples:\n  sitelume serve --allow-private --demo\n  sitelume serve --data /var/lib/sitelume --trust-header X-Forwarded-For",
    )
    .action(async (flags: ServeFlags) => {
      const { port } = parseOptions(portSchema, flags, (name) => `--${name}`);
      const { serve } = await import("../../serve/serve.ts");
      await serve({ ...flags, port });
    });
}
