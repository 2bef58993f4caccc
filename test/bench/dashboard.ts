// The dashboard with 5,000 sites and a year of weekly scans, while a large site and twenty small ones are scanned.
// Run `npm run build`, then `node test/run-ts.mjs test/bench/dashboard.ts [PAGES]`. The large site has 100,000 by default.

import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createGzip, gunzipSync } from "node:zlib";
import { dayOf, withScores } from "../../worker/model/catalogue/trend.ts";
import { DAY_MS } from "../../worker/model/time.ts";
import { startServer } from "../support/server.ts";
import { page, startSite } from "../support/site.ts";

const SITES = 5000;
const WEEKS = 52;
const BROKEN_LINKS = 20;
const SMALL_SITES = 20;
const LARGE_PAGES = Number(process.argv[2] ?? 100_000);
const TARGET_MS = 300;

/** A tree of pages with ten children each, and a few dead links. */
function tree(pages) {
  return startSite({
    "*"({ url }) {
      const at = url === "/" ? 0 : Number(/^\/p\/(\d+)$/.exec(url)?.[1]);
      if (!(at < pages)) return { status: 404 };
      const children = Array.from({ length: 10 }, (_, n) => 10 * at + n + 1).filter((child) => child < pages);
      const dead = at < BROKEN_LINKS ? [`/gone/${at}`] : [];
      return `${page(`Page ${at}`, "/", ...children.map((child) => `/p/${child}`), ...dead)}<h3>${at < 20 ? "Acme" : at}</h3>`;
    },
  });
}

const server = await startServer();
const api = (path, init) => server.json(`/api/sites${path}`, init);
const small = await Promise.all(Array.from({ length: SMALL_SITES }, () => tree(50)));
const large = await tree(LARGE_PAGES);
try {
  await fill();
  await measure();
} finally {
  for (const site of [large, ...small]) site.close();
  await server.stop();
}

/** Scans one site, and restores a backup in which its rows are repeated for every site and week. */
async function fill() {
  await api("", { json: { url: small[0].url } });
  await api("/audits", { json: { kind: "text", query: "Acme", saved: true } });
  while ((await api("/1")).status === "unscanned") await sleep(200);
  const backup = await (await server.call("/api/sites/backup")).arrayBuffer();
  const lines = gunzipSync(backup).toString().trim().split("\n").map(JSON.parse);
  function* copies() {
    for (const line of lines) {
      const parts = line.rows && line.table !== "audits" ? repeated(line) : [JSON.stringify(line)];
      for (const part of parts) yield `${part}\n`;
    }
  }
  const body = await buffer(Readable.from(copies()).pipe(createGzip()));
  const restored = await api("/restore?replace=true", { method: "POST", body });
  const { total } = await api("/findings");
  console.log(`${restored.sites} sites, ${restored.scans} scans, ${total} findings`);
}

function* repeated({ table, columns, rows }) {
  const templates = rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]])));
  for (let first = 1; first <= SITES; first += 2) {
    const made = Array.from({ length: 2 }, (_, n) =>
      templates.flatMap((row) => rowsFor(table, first + n, row)),
    ).flat();
    yield JSON.stringify({ table, columns, rows: made.map((row) => columns.map((column) => row[column])) });
  }
}

function rowsFor(table, site, row) {
  const scan = site * WEEKS;
  const findingId = (id) => site * 1000 + id;
  const weeks = Array.from({ length: WEEKS }, (_, week) => week);
  const timeOf = (week) => Date.now() - (WEEKS - week) * 7 * DAY_MS + (site % 7) * DAY_MS;
  const marksOf = (week) => {
    const score = 40 + ((site * 37 + week * week) % 61);
    return {
      score,
      normalised: score,
      links: score,
      accessibility: 80,
      discoverability: 70,
      performance: 90,
      freshness: 60,
    };
  };
  switch (table) {
    case "sites": {
      const key = `site-${site}.test`;
      const labels = {
        owner: `Team ${site % 200}`,
        tags: `["brand ${site % 30}","region ${site % 7}"]`,
        locale: ["en", "de", "fr"][site % 3],
      };
      const names = { key, url: `https://${key}/`, name: key, words: `${key} ${labels.owner}`.toLowerCase() };
      return [
        {
          ...row,
          id: site,
          ...names,
          ...labels,
          scan,
          lastScan: scan,
          ...marksOf(WEEKS - 1),
          change: (site % 21) - 10,
        },
      ];
    }
    case "scans":
      return weeks.map((week) => ({
        ...row,
        id: scan - WEEKS + week + 1,
        site,
        createdAt: timeOf(week),
        endedAt: timeOf(week),
        ...marksOf(week),
      }));
    case "trends": {
      const series = weeks.reduce(
        (sofar, week) => withScores(sofar, dayOf(timeOf(week)), marksOf(week)),
        new Uint8Array(),
      );
      return [{ site, series: Buffer.from(series).toString("hex") }];
    }
    case "findings":
      return [{ ...row, id: findingId(row.id), site, seen: scan, dueAt: null }];
    case "finding_details":
      return [{ ...row, finding: findingId(row.finding) }];
    case "audit_days":
      return site === 1 ? [row] : [];
    default:
      return [{ ...row, site, scan }];
  }
}

async function measure() {
  const routes = [
    ...["", "?sort=normalised", "?sort=change", "?q=site-42", "?tag=brand 3&sort=score", "?cursor=4900"],
    ...["/portfolio", "/portfolio?days=90", "/portfolio?owner=Team 7", "/slices?by=owner", "/slices?by=tag"],
    ...["/fixes", "/fixes?owner=Team 7", "/findings", "/findings?owner=Team 7", "/findings?state=suspect"],
    ...["/queue", "/offers", "/alerts", "/profiles", "/audits", "/audits/1/sites", "/audits/1/matches"],
    ...["/2500", "/2500/scans", "/2500/scans/latest", "/2500/findings"],
    ...["/findings?url=gone/7", "/findings?url=g", "/2500/findings?text=gone", "/set-aside"],
  ];
  const ids = [];
  for (const { url } of [large, ...small]) ids.push((await api("", { json: { url, tags: ["live"] } })).id);
  const began = Date.now();
  await api("/scans", { json: { ids } });

  const times = new Map(routes.map((route) => [route, []]));
  const isScanning = async () => (await api("?tag=live")).items.some(({ scanning }) => scanning);
  while (await isScanning()) {
    for (const [route, seen] of times) {
      const from = performance.now();
      await api(route);
      seen.push(performance.now() - from);
      await sleep(100);
    }
  }

  const at = (sorted, part) => Math.round(sorted[Math.floor(part * (sorted.length - 1))]);
  const summary = (seen) => {
    const sorted = seen.toSorted((a, b) => a - b);
    return {
      median: at(sorted, 0.5),
      p95: at(sorted, 0.95),
      most: at(sorted, 1),
      late: seen.filter((ms) => ms >= TARGET_MS).length,
      of: seen.length,
    };
  };
  console.table(
    Object.fromEntries(
      [...times, ["all", [...times.values()].flat()]].map(([route, seen]) => [route || "/", summary(seen)]),
    ),
  );
  const [big, ...others] = await Promise.all(ids.map((id) => api(`/${id}`)));
  const seconds = ({ scannedAt }) => Math.round((Date.parse(scannedAt) - began) / 1000);
  console.log(
    `The last of ${others.length} small sites was graded after ${Math.max(...others.map(seconds))} s.`,
  );
  console.log(`The large one, of ${big.pages} pages, was ${big.status} after ${seconds(big)} s.`);
}
