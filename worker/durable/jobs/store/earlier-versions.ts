// Before the log, a job kept each value in rows of its own, and version 1 kept less of a page's faults. Such pages
// are converted as they are read, since SQL cannot rewrite a value that is stored in parts.

import { concat } from "../../../crawl/http/body.ts";
import { MATCHES } from "../../../model/searches/matches.ts";
import type { Content, Id, PageDates } from "../../../model/store/entry.ts";
import type { Facts } from "../../../model/store/facts.ts";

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
