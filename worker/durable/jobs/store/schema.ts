import { concat } from "../../../crawl/http/body.ts";
import { MATCHES } from "../../../model/searches/matches.ts";
import type { Content, Id, PageDates } from "../../../model/store/entry.ts";
import type { Facts } from "../../../model/store/facts.ts";
import { SECRETS_TABLE } from "../../secret-store.ts";

/** A job's tables, one step a version. */
export const JOB_SCHEMA = [
  `CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

   -- 'lane' is set only while an entry waits, and 'settled' is the commit that gave its outcome.
   CREATE TABLE entries (id INTEGER PRIMARY KEY, key TEXT NOT NULL, lane TEXT, turn INTEGER NOT NULL, settled INTEGER, row TEXT NOT NULL);
   CREATE UNIQUE INDEX entries_by_key ON entries (key);
   CREATE INDEX entries_waiting ON entries (lane, turn) WHERE lane IS NOT NULL;

   CREATE TABLE pages (
     id INTEGER PRIMARY KEY, entry INTEGER NOT NULL, url TEXT NOT NULL, title TEXT NOT NULL, depth INTEGER,
     parent INTEGER, status INTEGER, verdict TEXT NOT NULL, bytes INTEGER, ms INTEGER);

   -- An entry's content and links as JSON, in parts that fit a row. See earlierValue for the id.
   CREATE TABLE parts (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL);

   CREATE TABLE findings (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, severity TEXT NOT NULL, url TEXT NOT NULL, item TEXT NOT NULL);`,

  `-- What analysers made of an entry's body, as text, in parts that fit a row.
   CREATE TABLE artifacts (entry INTEGER NOT NULL, name TEXT NOT NULL, part INTEGER NOT NULL, bytes BLOB NOT NULL,
     PRIMARY KEY (entry, name, part)) WITHOUT ROWID;`,

  `-- The light graph, in parts that fit a row. See stored-light-graph.ts.
   CREATE TABLE tree (edition INTEGER NOT NULL, name TEXT NOT NULL, part INTEGER NOT NULL, bytes BLOB NOT NULL,
     PRIMARY KEY (edition, name, part));`,

  `-- Rows are billed, index rows too. So entries share rows, and what was read of them goes into one log.
   -- See entry-table.ts and value-log.ts. The parts of earlier entries stay where they are.
   CREATE TABLE blocks (id INTEGER PRIMARY KEY, entries TEXT NOT NULL);
   INSERT INTO blocks
     SELECT id / 8, '[' || group_concat('[' || coalesce(settled, 0) || ',' || row || ',null]', ',' ORDER BY id) || ']'
     FROM entries GROUP BY id / 8;
   DROP TABLE entries;
   CREATE TABLE log (start INTEGER PRIMARY KEY, bytes BLOB NOT NULL);`,

  SECRETS_TABLE,
];

// Before the log, a job kept each value in rows of its own, and version 1 kept less of a page's faults. Such pages
// are converted as they are read, since SQL cannot rewrite a value that is stored in parts.

/** In the table `parts`, each entry owns a range of row ids: half for its content, and half for its links. */
const ROWS_PER_VALUE = 512;
const VALUES = ["content", "links"];

type Occurrences = [count: number, first: string];

interface StoredContent extends Content {
  facts?: Facts &
    PageDates &
    Pick<Content, "description" | "noindex"> & {
      flaws?: Record<string, Occurrences>;
      blocking?: Occurrences;
    };
}

/** Version 1 knew only the first element at fault, and not its line. Its facts held what the parser now reads. */
export function upgraded(content: StoredContent): Content {
  if (!content.facts?.flaws) return content;
  const { flaws, blocking, description, noindex, modified, published, lastModified, ...facts } =
    content.facts;
  const faults = Object.entries({ ...flaws, ...(blocking && { blocking }) }).map(([rule, [count, text]]) => [
    rule,
    { count, places: [{ line: 0, text }] },
  ]);
  const dates = { modified, published, lastModified };
  return { ...content, description, noindex, dates, facts: { ...facts, faults: Object.fromEntries(faults) } };
}

/** An entry's content, links or artifact, as text. Version 1 kept the matches of searches in the content itself. */
export function earlierValue(sql: SqlStorage, id: Id, name: string): string | undefined {
  if (VALUES.includes(name)) {
    const first = (id * VALUES.length + VALUES.indexOf(name)) * ROWS_PER_VALUE;
    return join(sql.exec("SELECT bytes FROM parts WHERE id >= ? AND id < ?", first, first + ROWS_PER_VALUE));
  }
  const artifact = join(
    sql.exec("SELECT bytes FROM artifacts WHERE entry = ? AND name = ? ORDER BY part", id, name),
  );
  if (artifact !== undefined || name !== MATCHES) return artifact;
  return JSON.stringify(JSON.parse(earlierValue(sql, id, "content") ?? "{}").matches);
}

function join(rows: ReturnType<SqlStorage["exec"]>): string | undefined {
  const parts = Array.from(rows.raw<[ArrayBuffer]>(), ([bytes]) => new Uint8Array(bytes));
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return parts.length === 0 ? undefined : new TextDecoder().decode(concat(parts, length));
}
