// Times the import of walk logs, and the questions asked of them, through the built Worker in workerd.
// Run `npm run build`, then `node test/run-ts.mjs test/bench/walk-import.ts`.
import { startServer } from "../support/server.ts";

const SIZES = [10_000, 100_000, 300_000];
const ROUNDS = 5;

function logOf(lines) {
  const line = (_, index) => {
    const time = new Date(Date.UTC(2026, 11, 25) + index * 100).toISOString().slice(0, 19).replace("T", " ");
    const path = `/section-${index % 20}/page-${(index * 7919) % 2000}.html?id=${index}`;
    const result = index % 97 === 0 ? "500,Internal Server Error," : "200,OK,1";
    return `${index + 1},${path},,,/section-${index % 20}/index.html,${result},${((index * 31) % 997) / 1000},${time}\n`;
  };
  return Array.from({ length: lines }, line).join("");
}

const server = await startServer();

/** Wall time, as "median (worst)". */
async function timed(path, init) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    await server.json(path, init);
    times.push(Math.round(performance.now() - began));
  }
  times.sort((a, b) => a - b);
  return `${times[Math.floor(ROUNDS / 2)]} (${times.at(-1)})`;
}

try {
  const rows = [];
  for (const lines of SIZES) {
    const body = logOf(lines);
    const row = {
      lines,
      MB: body.length / 1e6,
      "import ms": await timed("/api/walks?name=bench", { method: "POST", body }),
    };
    const [{ id }] = (await server.json("/api/walks?limit=1")).items;
    for (const part of ["summary", "overview", "hits?sort=-dur", "graph"])
      row[`${part} ms`] = await timed(`/api/walks/${id}/${part}`);
    rows.push(row);
  }
  console.table(rows);
} finally {
  await server.stop();
}
