import * as z from "zod";
import type { GradedPage, MapHealth } from "../../model/catalogue/scan.ts";
import { pageHealth } from "../../model/grades/grade.ts";
import type { HealthProfile } from "../../model/grades/profiles.ts";
import { blankHealth, setHealth } from "../../model/reports/audit/site-grades.ts";
import type { JudgedPage } from "../../model/rules/judge-pages.ts";
import { GRADED_RULES, ruleOf } from "../../model/rules/table.ts";
import { HEAVY_STEP, type Work } from "../../model/work.ts";
import { text } from "../catalogue/sites/inputs.ts";
import { type Listing, listRows, pageQuery, type SqlFilter } from "../listing.ts";

const ROWS_AT_ONCE = 20;

export const checkId = z.enum(
  GRADED_RULES.map(({ id }) => id),
  "must be the id of a check, such as image-alt",
);

export const gradedPagesQuery = z.strictObject({
  ...pageQuery.shape,
  check: checkId.optional().describe("Only pages that fail it"),
  q: text.optional().describe("Text that the URL or title holds"),
  url: z.string().optional().describe("Exactly this page"),
});
export type GradedPageQuery = z.output<typeof gradedPagesQuery> & { id?: number };

type Row = Pick<GradedPage, "id" | "url" | "title" | "score"> & { grades: string; faults: string };

/** Rows are billed, so a scan that is graded again writes only the pages that change. */
const WRITE_PAGE = `INSERT INTO graded_pages VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
  SET score = excluded.score, grades = excluded.grades, faults = excluded.faults
  WHERE grades != excluded.grades OR faults != excluded.faults`;

/** Gives the function that stores a page's grades, in place of any that it had. */
export function pageHealthWriter(sql: SqlStorage, profile: HealthProfile): (page: JudgedPage) => void {
  sql.exec(`CREATE TABLE IF NOT EXISTS graded_pages (
    id INTEGER PRIMARY KEY, url TEXT NOT NULL, score INTEGER, grades TEXT NOT NULL, faults TEXT NOT NULL)`);
  return (page) => {
    const { score, grades, faults } = pageHealth(page, profile);
    const details = Object.fromEntries(faults.map(({ check, detail }) => [check, detail]));
    const row = [page.id, page.entry.url, score, JSON.stringify(grades), JSON.stringify(details)];
    sql.exec(WRITE_PAGE, ...row);
  };
}

export function listGradedPages(sql: SqlStorage, query: GradedPageQuery): Listing<GradedPage> {
  const title = "coalesce((SELECT title FROM pages WHERE pages.id = g.id), '')";
  const filters: SqlFilter[] = [
    ["id = ?", query.id],
    ["url = ?", query.url],
    ["faults ->> ? IS NOT NULL", query.check && `$."${query.check}"`],
  ];
  const order = "score NULLS LAST, id";
  const search = { key: "id", texts: ["url", title], typed: query.q };
  const rows = { columns: `g.*, ${title} AS title`, table: "graded_pages g", filters, search, order };
  return listRows(sql, rows, query, toPage);
}

export function* mapHealth(sql: SqlStorage, nodes: number): Work<MapHealth> {
  const health = blankHealth(nodes);
  const query = "SELECT id, score, grades FROM graded_pages WHERE id >= ? AND id < ?";
  for (let from = 0; from < nodes; from += ROWS_AT_ONCE) {
    for (const row of sql.exec<Row>(query, from, Math.min(nodes, from + ROWS_AT_ONCE))) {
      setHealth(health, row.id, { score: row.score, grades: JSON.parse(row.grades) });
    }
    yield HEAVY_STEP;
  }
  return health;
}

function toPage({ grades, faults, ...page }: Row): GradedPage {
  const explained = Object.entries<string>(JSON.parse(faults)).map(([check, detail]) => {
    const { title = check, advice: mend = "" } = ruleOf(check) ?? {};
    return { check, title, mend, detail };
  });
  return { ...page, grades: JSON.parse(grades), faults: explained };
}
