// `npm run bench [PART ...]`: the crawler beside the fetch floor and linkinator. docs/performance.md has the method.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { timeCalls } from "./crawl/calls.ts";
import { CLI, cached, cpuOf, diff, floor, linkinator, NODE, sitelume } from "./crawl/processes.ts";
import { generated, manual, manualFolder, serve } from "./crawl/sites.ts";
import { inWorker, job, timed } from "./crawl/worker.ts";
import { buildRelease } from "./peers/install.ts";

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

const LYCHEE = process.env.BENCH_LYCHEE ?? "lychee";
const LYCHEE_FLAGS = ["--offline", "--include-fragments", "--no-progress"];
const OFFLINE = ["--verify", "internal", "--no-config"];

const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
const row = (label, text) => console.log(`  ${label.padEnd(34)}${text}`);

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sitelume-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** By label. They are printed as one table at the end. */
const targets = new Map();

function target(label, value, sign, limit) {
  const met = sign === "≤" ? value <= limit : value >= limit;
  const cell = `${value.toFixed(2)} (${sign} ${limit}${met ? "" : ": MISSED"})`;
  targets.set(label, [...(targets.get(label) ?? []), cell]);
}

/** The runners take turns, so that a busy moment falls on all alike. Gives the best wall time and the medians. */
async function compare(title, site, runners, rounds = ROUNDS) {
  console.log(`\n${title}`);
  const runs = Object.fromEntries(Object.keys(runners).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(runners))
      if (!runs[name].includes(undefined)) runs[name].push(await run(site));
  }
  site?.close();
  const results = {};
  for (const [name, all] of Object.entries(runs)) {
    if (all.includes(undefined)) {
      row(name, "stopped before it was done");
      continue;
    }
    const of = (field, share) =>
      quantile(
        all.map((run) => run[field]),
        share,
      );
    const result = { ...all[0], wall: of("wall", 0), cpu: of("cpu", 0.5), megabytes: of("megabytes", 0.5) };
    row(
      name,
      `${result.wall.toFixed(2)} s wall, ${result.cpu.toFixed(3)} s CPU${result.megabytes ? `, ${result.megabytes.toFixed(0)} MB` : ""}`,
    );
    results[name] = result;
  }
  return results;
}

const PARTS = {
  async quick() {
    const limits = {
      postgresql: { lessCpu: [1.7, 2.5], overLychee: [1.4, 1], overFloor: 1.15, megabytes: 150 },
      python: { lessCpu: [2.8, 5], overLychee: [0.25, 0.15], overFloor: 1.45, megabytes: 230 },
    };
    for (const [name, { lessCpu, overLychee, overFloor, megabytes }] of Object.entries(limits)) {
      const site = await serve(manual(name));
      const again = cached(newFolder());
      await again(site);
      const served = await compare(name, site, { sitelume, again, linkinator });
      target("linkinator's CPU ÷ ours", served.linkinator.cpu / served.sitelume.cpu, "≥", lessCpu[0]);
      target("  with --page-cache, run again", served.linkinator.cpu / served.again.cpu, "≥", lessCpu[1]);

      const folder = manualFolder(name);
      const check = (...more) => cpuOf(NODE, CLI, "check", folder, ...OFFLINE, ...more);
      const withCache = ["--page-cache", newFolder()];
      await check(...withCache);
      const onDisk = await compare(`${name}, as a folder`, undefined, {
        check: () => check(),
        again: () => check(...withCache),
        lychee: () => cpuOf(LYCHEE, ...LYCHEE_FLAGS, folder),
      });
      target("check's CPU ÷ lychee's", onDisk.check.cpu / onDisk.lychee.cpu, "≤", overLychee[0]);
      target("  with --page-cache, run again ", onDisk.again.cpu / onDisk.lychee.cpu, "≤", overLychee[1]);

      const slow = await compare(
        `${name}, 50 ms delay`,
        await serve(manual(name), 50),
        { sitelume, floor },
        2,
      );
      target("our wall time ÷ the floor's", slow.sitelume.wall / slow.floor.wall, "≤", overFloor);
      target("peak MB", served.sitelume.megabytes, "≤", megabytes);
    }

    const auditBy = (cli) => () => cpuOf(NODE, cli, "audit", manualFolder("postgresql"), ...OFFLINE);
    const audits = await compare("audit of postgresql's folder", undefined, {
      now: auditBy(CLI),
      f71a27d: auditBy(buildRelease("f71a27d")),
    });
    target("audit's CPU ÷ that of f71a27d", audits.now.cpu / audits.f71a27d.cpu, "≤", 0.65);

    const starts = {
      sitelume: (site) => cpuOf(NODE, CLI, "map", site.url, "--no-config"),
      node: () => cpuOf(NODE, "--eval", "0"),
    };
    const small = await compare("One page", await serve(generated(1, { links: 0 })), starts, 5 * ROUNDS);
    target("one page's CPU ÷ bare Node's", small.sitelume.cpu / small.node.cpu, "≤", 2.8);
  },

  async repository() {
    if (!process.env.BENCH_REPOSITORY)
      return console.log("\nNOT RUN: BENCH_REPOSITORY names no repository of Markdown.");
    const root = resolve(process.env.BENCH_REPOSITORY);
    const check = () => cpuOf(NODE, CLI, "check", root, "--read-as", "markdown", ...OFFLINE);
    await check();
    const runners = {
      check,
      // Without a root, lychee calls each link that begins with a slash an error, and does not look it up.
      lychee: () => cpuOf(LYCHEE, ...LYCHEE_FLAGS, "--root-dir", root, root),
      parser: () => cpuOf(NODE, "test/bench/crawl/markdown-floor.mjs", root),
    };
    const results = await compare("A repository's Markdown", undefined, runners, 3 * ROUNDS);
    target("Markdown's CPU ÷ lychee's", results.check.cpu / results.lychee.cpu, "≤", 2);
    target("  less the parser's", (results.check.cpu - results.parser.cpu) / results.lychee.cpu, "≤", 2);
  },

  calls: timeCalls,

  async redirects() {
    const count = 4000;
    const numbers = Array.from({ length: count }, (_, n) => n);
    const ruleOf = (n) =>
      [`/old/${n} /${n}.html`, `/v${n}/* /${n}.html`, `/:lang/gone-${n} /${n}.html 302`][n % 3];
    const checkWith = (rules) => {
      const folder = newFolder();
      const linksOf = (n) =>
        [1, 2, 3].map((next) => `<a href="/${(3 * n + next) % count}.html">Next</a>`).join("");
      for (const n of numbers)
        writeFileSync(join(folder, `${n}.html`), `<title>Page ${n}</title>${linksOf(n)}`);
      writeFileSync(join(folder, "index.html"), '<a href="/0.html">First</a>');
      if (rules) writeFileSync(join(folder, "_redirects"), rules);
      return () => cpuOf(NODE, CLI, "check", folder, ...OFFLINE);
    };
    await compare("A folder of 4,000 pages", undefined, {
      "with 4,000 rules in _redirects": checkWith(numbers.map(ruleOf).join("\n")),
      "without the file": checkWith(),
    });
  },

  async generated() {
    const results = await compare("20,000 pages × 50 links", await serve(generated(20_000)), {
      sitelume,
      floor,
      linkinator,
    });
    target("our CPU ÷ the floor's", results.sitelume.cpu / results.floor.cpu, "≤", 2);
  },

  async diff() {
    const site = await serve(generated(50_000));
    await sitelume(site);
    const results = await compare("Two graphs of 50,000 pages × 50 links", site, { diff }, 1);
    target("diff's peak MB", results.diff.megabytes, "≤", 700);
  },

  async large() {
    const small = await compare("10,000 pages × 50 links", await serve(generated(10_000)), { sitelume });
    const large = await compare(
      "100,000 pages × 50 links",
      await serve(generated(100_000)),
      { sitelume, job },
      1,
    );
    target("peak MB at 100,000 pages", large.sitelume.megabytes, "≤", 512);
    target("time a page ÷ that at 10,000", large.sitelume.wall / 10 / small.sitelume.wall, "≤", 1.3);
    target("the job's time ÷ ours", large.job.wall / large.sitelume.wall, "≤", 2);
    for (const [name, waits] of Object.entries(large.job.waits)) {
      row(
        `${name} meanwhile, ms`,
        [
          ["median", 0.5],
          ["95%", 0.95],
          ["most", 1],
        ]
          .map(([label, share]) => `${label} ${quantile(waits, share).toFixed(0)}`)
          .join(", "),
      );
    }
  },

  async instant() {
    const heavy = await serve(generated(1000, { links: 150, paragraphs: 2500 }));
    const whole = (collects) => (site) =>
      inWorker((server) => timed(server, `/json/${site.url}?maxPages=1000`), collects);
    const { collected } = await compare("An instant crawl of 1,000 pages of 280 kB and 150 links", heavy, {
      instant: whole(false),
      collected: whole(true),
    });
    target("live MB", collected.megabytes, "≤", 64);

    for (const name of ["postgresql", "python"]) {
      console.log(`\nAn instant crawl of 100 pages of ${name}, 50 ms delay`);
      const site = await serve(manual(name), 50);
      await inWorker(async (server) => {
        const [crawls, hits] = [[], []];
        for (let round = 0; round < ROUNDS; round++) {
          crawls.push(await timed(server, `/json/${site.url}?refresh`));
          hits.push(await timed(server, `/json/${site.url}`));
        }
        target("seconds", quantile(crawls, 0.5) / 1000, "≤", 2);
        target("a cache hit ÷ the crawl", quantile(hits, 0.5) / quantile(crawls, 0.5), "≤", 0.05);
      });
      site.close();
    }
  },
};

const version = execFileSync(NODE, ["--version"], { encoding: "utf8" }).trim();
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (Number.parseInt(version.slice(1), 10) < 24)
  throw new Error(`The benchmark needs Node 24, not ${version}. Run it there, or set BENCH_NODE.`);
if (!chosen.every((part) => part in PARTS))
  throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
console.log(`Node ${version}, ${ROUNDS} rounds. MB is a process's peak memory, or in the Worker its heap.`);
for (const part of chosen) await PARTS[part]();
console.log("\nTargets. Two figures are those of postgresql and python.");
for (const [label, cells] of targets) row(label, cells.map((cell) => cell.padEnd(28)).join(""));
