// `npm run bench [PART ...]`: the crawler beside the fetch floor and linkinator. docs/performance.md has the method.
import { execFileSync } from "node:child_process";
import { audit, check, diff, floor, linkinator, NODE, sitelume } from "./crawl/processes.ts";
import { generated, manual, serve } from "./crawl/sites.ts";
import { inWorker, job, timed } from "./crawl/worker.ts";

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
const row = (label, text) => console.log(`  ${label.padEnd(34)}${text}`);

function target(label, value, sign, limit) {
  const met = sign === "≤" ? value <= limit : value >= limit;
  row(label, `${value.toFixed(2)} (target ${sign} ${limit}: ${met ? "met" : "MISSED"})`);
}

/** The runners take turns, so that a busy moment falls on all alike. Gives the best wall time and the medians. */
async function compare(title, site, runners, rounds = ROUNDS) {
  console.log(`\n${title}`);
  const runs = Object.fromEntries(Object.keys(runners).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(runners))
      if (!runs[name].includes(undefined)) runs[name].push(await run(site));
  }
  site.close();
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
      `${result.wall.toFixed(2)} s wall, ${result.cpu.toFixed(2)} s CPU, ${result.megabytes.toFixed(0)} MB`,
    );
    results[name] = result;
  }
  return results;
}

const PARTS = {
  async real() {
    for (const [name, lessCpu, overFloor] of [["postgresql", 2, 1.1], ["python", 3, 1.4], ["git"]]) {
      const quick = await compare(name, await serve(manual(name)), { sitelume, floor, linkinator, job });
      if (lessCpu) target("linkinator's CPU ÷ ours", quick.linkinator.cpu / quick.sitelume.cpu, "≥", lessCpu);
      const slow = await compare(`${name}, 50 ms delay`, await serve(manual(name), 50), {
        sitelume,
        floor,
        linkinator,
      });
      if (overFloor)
        target("our wall time ÷ the floor's", slow.sitelume.wall / slow.floor.wall, "≤", overFloor);
    }
  },

  async generated() {
    const results = await compare("20,000 pages × 50 links", await serve(generated(20_000)), {
      sitelume,
      floor,
      linkinator,
    });
    target("our CPU ÷ the floor's", results.sitelume.cpu / results.floor.cpu, "≤", 2);
  },

  async audit() {
    const site = await serve(generated(3000, { links: 20, menu: 200 }));
    const results = await compare("3,000 pages with a menu of 200 links", site, { check, audit });
    target("audit's CPU ÷ check's", results.audit.cpu / results.check.cpu, "≤", 1.8);
  },

  async diff() {
    const site = await serve(generated(50_000));
    await sitelume(site);
    const results = await compare("Two graphs of 50,000 pages × 50 links", site, { diff }, 1);
    target("peak MB", results.diff.megabytes, "≤", 700);
  },

  async large() {
    const small = await compare("10,000 pages × 50 links", await serve(generated(10_000)), { sitelume });
    const large = await compare(
      "100,000 pages × 50 links",
      await serve(generated(100_000)),
      { sitelume, job },
      1,
    );
    target("peak MB", large.sitelume.megabytes, "≤", 512);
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
