import { X509Certificate } from "node:crypto";
import { existsSync } from "node:fs";
import { isIPv6 } from "node:net";
import { resolve } from "node:path";
import { type Problem, Refusal } from "../../worker/model/problem.ts";
import { serveDemo } from "../demo/serve.ts";
import { trustedCertificates } from "../io/network/certificates.ts";
import { hasProxy } from "../io/network/proxy-choice.ts";
import { warn } from "../io/terminal.ts";
import { serveBrowsers } from "./browser-service.ts";
import { assertRoomIn, claimFolder, holdFolder, inDataFolder, keptSecret, watchDisk } from "./data-folder.ts";
import { EdgeProxy } from "./edge.ts";
import { findWorkerd, launchWorkerd } from "./workerd.ts";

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
const JOBS_AT_ONCE = 10;

export async function serve(flags: ServeFlags): Promise<void> {
  const binary = findWorkerd();
  const data = resolve(flags.data);
  const allowPrivate = flags.allowPrivate === true;
  if (flags.demo && !allowPrivate)
    warn("The demo site is on loopback, so this server can map it only with --allow-private.");
  if (hasProxy(process.env))
    warn(
      "The server cannot use HTTP_PROXY or HTTPS_PROXY, so its crawls connect directly. The other commands can.",
    );

  const edge = new EdgeProxy(flags.trustHeader);
  const port = await edge.listen(flags.host, flags.port);
  const cleanups = [() => edge.close()];
  try {
    const endClaim = await claimFolder(data);
    cleanups.push(endClaim);
    assertRoomIn(data);
    const secret = (given: string | undefined, file: string): string =>
      given?.trim() || inDataFolder(data, () => keptSecret(file));
    const token = secret(process.env.SITELUME_TOKEN, resolve(data, "token"));
    const keyFile = resolve(data, "secrets.key");
    const mayHoldPlainSecrets = existsSync(resolve(data, "state")) && !existsSync(keyFile);
    const key = secret(process.env.SITELUME_SECRETS_KEY, keyFile);
    // The demo takes the next port if it can, so that its address, and with it its scans, last from run to run.
    const demo = flags.demo && (await serveDemo(port + 1).catch(() => serveDemo(0)));
    if (demo) cleanups.push(demo.close);

    const variables = {
      ...OWN_MACHINE,
      ...Object.fromEntries(
        Object.entries(process.env).filter(([name, value]) => /^SITELUME_\w+$/.test(name) && value),
      ),
      ...(demo && { SITELUME_DEMO: demo.url }),
      SITELUME_TOKEN: token,
      SITELUME_SECRETS_KEY: key,
      SITELUME_ALLOW_PRIVATE: String(allowPrivate),
    };
    const networks = process.env.SITELUME_NETWORKS || (allowPrivate ? "public,private" : "public");
    const certificates = trustedCertificates()?.filter(isWellFormed) ?? [];
    const browser = await serveBrowsers();
    cleanups.push(browser.close);
    const workerd = await launchWorkerd({
      binary,
      data,
      networks: networks.split(/[\s,]+/),
      certificates,
      variables,
      browser,
    });
    cleanups.push(workerd.stop);
    cleanups.push(inDataFolder(data, () => holdFolder(data, workerd.pid)));
    endClaim();
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, workerd.stop);
    await assertHealthy(workerd.port);
    edge.openTo(workerd.port);
    if (mayHoldPlainSecrets)
      openEveryJob(workerd.port, token).catch(() =>
        warn("Some jobs could not be opened to encrypt their secrets."),
      );

    console.log(greeting(`http://${shownHost(flags.host)}:${port}`, token, demo?.url, data));
    const wasAsked = await Promise.race([workerd.ended, watchDisk(data)]);
    if (!wasAsked) throw new Refusal(500, "workerd ended unasked.");
  } finally {
    for (const cleanup of cleanups) cleanup();
  }
}

/** Node passes over a damaged certificate in a bundle, but workerd would not start. */
function isWellFormed(pem: string): boolean {
  try {
    return Boolean(new X509Certificate(pem));
  } catch {
    return false;
  }
}

/** Only the Worker parses the settings. Its health route fails, and says why, if one is wrong. */
async function assertHealthy(port: number): Promise<void> {
  const response = await fetch(`http://127.0.0.1:${port}/api/health`);
  const { detail } = (await response.json()) as Partial<Problem>;
  if (!response.ok) throw new Refusal(400, String(detail));
}

/** A job from before version 0.2 encrypts its secrets when it is opened, and listing the jobs opens them. */
async function openEveryJob(port: number, token: string): Promise<void> {
  for (let cursor: string | null = "0"; cursor !== null; ) {
    const url = `http://127.0.0.1:${port}/api/crawls?limit=${JOBS_AT_ONCE}&cursor=${cursor}`;
    const response: Response = await fetch(url, { headers: { authorization: `Bearer ${token}` } });
    if (!response.ok) throw new Error(response.statusText);
    cursor = ((await response.json()) as { next: string | null }).next;
  }
}

function shownHost(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "localhost";
  return isIPv6(host) ? `[${host}]` : host;
}

function greeting(origin: string, token: string, demo: string | undefined, data: string): string {
  const heading = `sitelume is serving ${origin}\n\n`;
  // Without the demo this may be a service, whose output ends up in logs, so the token is not printed.
  const tokenPlace = process.env.SITELUME_TOKEN ? "SITELUME_TOKEN" : resolve(data, "token");
  if (!demo) return `${heading}  The owner's token is in ${tokenPlace}\n`;

  const target = `${demo}?maxPages=${DEMO_PAGES}`;
  const signIn = `#token=${encodeURIComponent(token)}`;
  return `${heading}  The demo's map:  ${origin}/visual/${target}${signIn}
  Its health:      ${origin}/sites${signIn}
  Its graph:       curl -H 'Authorization: Bearer ${token}' '${origin}/json/${target}'
`;
}
