import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const SAMPLE_MS = 100;
const TICKS_PER_SECOND = 100;

/** Empty if the process has just ended. */
function read(pid, file): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

function treeOf(root: number) {
  const all = readdirSync("/proc")
    .filter((name) => /^\d/.test(name))
    .map((pid) => {
      const fields = read(pid, "stat").replace(/.*\) /, "").split(" ").map(Number);
      return { pid: Number(pid), parent: fields[1], ticks: fields[11] + fields[12] };
    });
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

/**
 * Runs Node, and samples it with every process that it starts. `onSample` gets a function that reads
 * their memory in MB, with what they share counted once.
 */
export async function measureTree(args: string[], onSample = (_megabytes: () => number) => {}) {
  const began = performance.now();
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const ticks = new Map();
  const timer = setInterval(() => {
    const tree = treeOf(child.pid);
    for (const each of tree) ticks.set(each.pid, each.ticks);
    const kilobytesOf = ({ pid }) => Number(/^Pss: +(\d+)/m.exec(read(pid, "smaps_rollup"))?.[1] ?? 0);
    onSample(() => tree.reduce((sum, each) => sum + kilobytesOf(each), 0) / 1000);
  }, SAMPLE_MS);
  const [stdout] = await Promise.all([text(child.stdout), once(child, "close")]);
  clearInterval(timer);
  const cpu = [...ticks.values()].reduce((sum, each) => sum + each, 0) / TICKS_PER_SECOND;
  return { stdout, cpu, wall: Math.round(performance.now() - began) / 1000 };
}
