// Runs the command line, the floor and linkinator, and measures each as a whole process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { installPeer } from "../peers/install.ts";
import { DOWNLOADS } from "./sites.ts";

export const CONCURRENCY = 16;
const LINKINATOR = "linkinator@8.1.0";
const PATIENCE_MS = 300_000;
const PEERS_PATIENCE_MS = 40_000;

export const NODE = process.env.BENCH_NODE ?? process.execPath;

export async function measure(args, timeout = PATIENCE_MS) {
  const preloads = ["test/bench/crawl/usage.mjs", "test/support/setup/offline.mjs"].flatMap((file) => [
    "--import",
    resolve(file),
  ]);
  const began = performance.now();
  const child = spawn(NODE, [...preloads, ...args], {
    stdio: ["ignore", "ignore", "inherit", "pipe"],
    timeout,
    killSignal: "SIGKILL",
  });
  const [report, [code]] = await Promise.all([text(child.stdio[3]), once(child, "close")]);
  if (code === null) return undefined;
  if (code > 1) throw new Error(`${args.join(" ")} ended with ${code}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(report);
  return {
    wall: (performance.now() - began) / 1000,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: maxRSS / 1024,
  };
}

/** Any program, with nothing loaded into it. The shell counts its CPU time. */
export async function cpuOf(program, ...args) {
  const script = 'TIMEFORMAT="%3U %3S %3R"; time "$@" >/dev/null 2>&1; echo $? >&2';
  const child = spawn("bash", ["-c", script, "bash", program, ...args], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [user, system, wall, code] = (await text(child.stderr)).split(/\s/).map(Number);
  // lychee exits with 2 if it finds a broken link.
  if (code > (program === NODE ? 1 : 2)) throw new Error(`${program} ${args.join(" ")} ended with ${code}`);
  return { cpu: user + system, wall };
}

export const CLI = "dist/cli/sitelume.js";
export const GRAPH = join(DOWNLOADS, "graph.json");

const crawling =
  (command, format, ...more) =>
  (site) => {
    mkdirSync(DOWNLOADS, { recursive: true });
    const flags = ["--concurrency", String(CONCURRENCY), "--format", format, "--no-config", "-o", GRAPH];
    return measure([CLI, command, site.url, ...flags, ...more]);
  };

export const sitelume = crawling("map", "json");
export const cached = (folder) => crawling("map", "json", "--page-cache", folder);

/** Compares the graph that `sitelume` wrote last with itself. */
export const diff = () => measure([CLI, "diff", GRAPH, GRAPH]);

/** Fetches what the site has been asked for, so it runs after `sitelume`. */
export function floor(site) {
  site.list ??= [...site.asked].map((path) => site.origin + path).join("\n");
  writeFileSync(join(DOWNLOADS, "urls.txt"), site.list);
  return measure(["test/bench/crawl/floor.mjs", join(DOWNLOADS, "urls.txt"), String(CONCURRENCY)]);
}

/** Installed apart from the project, since it needs a newer Node than the project does. */
export async function linkinator(site) {
  const home = join(installPeer(LINKINATOR), "node_modules/linkinator");
  const { bin } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  const flags = [
    "--recurse",
    "--concurrency",
    String(CONCURRENCY),
    "--format",
    "json",
    "--skip",
    `^(?!${site.origin}/)`,
  ];
  // It stays under the address that it is given, so it gets the root.
  const known = site.asked.size;
  site.asked.clear();
  const result = await measure([join(home, bin.linkinator), `${site.origin}/`, ...flags], PEERS_PATIENCE_MS);
  if (result && site.asked.size < 0.9 * known)
    throw new Error(`linkinator asked for ${site.asked.size} of ${known} URLs`);
  return result;
}
