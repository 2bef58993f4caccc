import { once } from "node:events";
import { createServer, isIPv6 } from "node:net";
import { resolve } from "node:path";
import { Refusal } from "../../worker/model/problem.ts";
import { serveDemo } from "../demo/serve.ts";
import { claimFolder, keptToken, recordHolder } from "./data-folder.ts";
import { launchWorkerd } from "./workerd.ts";

export interface ServeFlags {
  host: string;
  port: number;
  data: string;
  allowPrivate?: true;
  demo?: true;
  trustHeader?: string;
}

/** Cloudflare lets a Worker wait on six connections. A machine of one's own has no such limit. */
const OWN_MACHINE = { SITELUME_CONNECTIONS: "64" };
const DEMO_PAGES = 300;

export async function serve(flags: ServeFlags): Promise<void> {
  const data = resolve(flags.data);
  const allowPrivate = flags.allowPrivate === true;
  if (flags.demo && !allowPrivate)
    throw new Refusal(400, "The demo site is on loopback, so --demo needs --allow-private.");
  if (!(await isFree(flags.host, flags.port))) {
    throw new Refusal(
      409,
      `Cannot listen on ${flags.host} port ${flags.port}. Is it in use? Choose another with --port.`,
    );
  }
  claimFolder(data);

  const token = process.env.SITELUME_TOKEN?.trim() || keptToken(data);
  // The port after the server's keeps the demo's address, and so its scans and links, the same from run to run.
  const demoPort = flags.port > 0 && (await isFree("127.0.0.1", flags.port + 1)) ? flags.port + 1 : 0;
  const demo = flags.demo && (await serveDemo(demoPort));
  const variables = {
    ...OWN_MACHINE,
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name, value]) => /^SITELUME_\w+$/.test(name) && value),
    ),
    ...(demo && { SITELUME_DEMO: demo.url }),
    SITELUME_TOKEN: token,
    SITELUME_ALLOW_PRIVATE: String(allowPrivate),
  };

  try {
    const host = isIPv6(flags.host) ? `[${flags.host}]` : flags.host;
    const networks = (process.env.SITELUME_NETWORKS || (allowPrivate ? "public,private" : "public")).split(
      /[\s,]+/,
    );
    const trustedHeader = flags.trustHeader ?? "";
    const workerd = await launchWorkerd({
      host,
      port: flags.port,
      data,
      networks,
      trustedHeader,
      variables,
    });
    recordHolder(data, workerd.pid);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, workerd.stop);
    const origin = `http://${/^(0\.0\.0\.0|\[::\])$/.test(host) ? "localhost" : host}:${workerd.port}`;
    console.log(greeting(origin, token, demo?.url, data));
    if (!(await workerd.ended)) throw new Refusal(500, "workerd ended unasked.");
  } finally {
    demo?.close();
  }
}

function greeting(origin: string, token: string, demo: string | undefined, data: string): string {
  const lines = [`sitelume is serving ${origin}`, ""];
  if (demo) {
    lines.push(
      `  The demo's map:  ${origin}/visual/${demo}?maxPages=${DEMO_PAGES}#token=${encodeURIComponent(token)}`,
    );
    lines.push(
      `  Its graph:       curl -H 'Authorization: Bearer ${token}' '${origin}/json/${demo}?maxPages=${DEMO_PAGES}'`,
    );
  } else {
    // A service's output ends up in logs, so it only says where the token is.
    lines.push(
      `  The owner's token is in ${process.env.SITELUME_TOKEN ? "SITELUME_TOKEN" : resolve(data, "token")}`,
    );
  }
  return `${lines.join("\n")}\n`;
}

async function isFree(host: string, port: number): Promise<boolean> {
  const probe = createServer();
  try {
    await once(probe.listen(port, host), "listening");
    await once(probe.close(), "close");
    return true;
  } catch {
    return false;
  }
}
