// The dashboard's lists as CSV.

import type { z } from "@hono/zod-openapi";
import { word } from "../../crawl/options/values.ts";
import type { ExportedSite } from "../../durable/catalogue/sites/list-sites.ts";
import { type Listing, type Paging, pageQuery } from "../../durable/listing.ts";
import { streamOf } from "../../durable/text-stream.ts";
import type { Fix, SiteFinding } from "../../model/catalogue/finding.ts";
import { SCORE_COLUMNS, type ScoreSummary, scoreColumns } from "../../model/catalogue/grades.ts";
import type { PortfolioSlice } from "../../model/catalogue/portfolio.ts";
import type { MatchedPage } from "../../model/catalogue/search.ts";
import type { SetAside } from "../../model/catalogue/set-aside.ts";
import type { SiteLabel } from "../../model/catalogue/site.ts";
import { BYTE_ORDER_MARK, type Cell, csvRow } from "../../model/csv/write.ts";
import type { Grades } from "../../model/grades/grade.ts";
import { type BodySpec, download, list, plain } from "../http/responses.ts";

export const ROWS_AT_ONCE = 1000;
type Columns<Item> = Record<string, (item: Item) => Cell>;
export interface CsvTable<Item> {
  name: string;
  columns: Columns<Item>;
}

function fields<Item extends Record<Key, Cell>, Key extends string>(...keys: Key[]): Columns<Item> {
  return Object.fromEntries(keys.map((key) => [key, (item: Item) => item[key]]));
}

function scoresBy<Item>(summaryOf: (item: Item) => ScoreSummary): Columns<Item> {
  return Object.fromEntries(
    SCORE_COLUMNS.map((column) => [column, (item: Item) => scoreColumns(summaryOf(item))[column]]),
  );
}

const scores = scoresBy<ScoreSummary>((item) => item);
const label: Columns<{ site: SiteLabel }> = {
  site: ({ site }) => site.name,
  owner: ({ site }) => site.owner,
};

export const SITES: CsvTable<ExportedSite> = {
  name: "sites",
  columns: {
    url: (site) => site.address,
    ...fields("name", "owner"),
    tags: (site) => site.tags.join(", "),
    ...fields("profile", "every", "reach", "locale"),
    parent: (site) => site.parentAddress,
    ...fields("archived", "status", "scannedAt"),
    ...scores,
    ...fields("change", "pages", "broken"),
  },
};

export const SLICES: CsvTable<PortfolioSlice> = {
  name: "slices",
  columns: { ...fields("value", "sites", "graded", "unreachable"), ...scores, ...fields("change", "broken") },
};

export const scoresQuery = {
  scores: word(["own", "normalised"])
    .default("own")
    .describe("Whether a CSV's score and grades are by each site's own profile, or by the default one"),
};

/** The table with the figures that the portfolio shows, if those are wanted. */
export function withScores<Item extends ScoreSummary & { normalisedGrades: Grades }>(
  table: CsvTable<Item>,
  wanted: "own" | "normalised",
): CsvTable<Item> {
  if (wanted === "own") return table;
  const shown = scoresBy<Item>(({ normalised, normalisedGrades: grades }) => ({
    score: normalised,
    normalised,
    grades,
  }));
  return { ...table, columns: { ...table.columns, ...shown, ownScore: ({ score }) => score } };
}

export const FINDINGS: CsvTable<SiteFinding> = {
  name: "findings",
  columns: {
    ...label,
    ...fields("kind", "severity", "url", "message", "fix", "change", "state", "firstSeenAt", "referrers"),
    from: ({ from }) => from.map(({ url }) => url).join(" "),
    suggestions: ({ suggestions }) => suggestions?.join(" "),
    ...fields("pages"),
  },
};

export const SET_ASIDES: CsvTable<SetAside> = {
  name: "set-aside",
  columns: { ...label, ...fields("kind", "shape", "subject", "reason", "createdAt", "until", "findings") },
};

export const FIXES: CsvTable<Fix> = {
  name: "fixes",
  columns: {
    ...label,
    gain: ({ gain }) => gain,
    category: ({ check }) => check.category,
    check: ({ check }) => check.title,
    pages: ({ check }) => check.failed,
    mend: ({ check }) => check.mend,
    worst: ({ check }) => check.pages.map(({ url }) => url).join(" "),
    causes: ({ check }) =>
      check.causes?.items
        .map(({ subject, headline, gain }) => `${headline}: ${subject} (+${gain})`)
        .join("\n"),
  },
};

export const MATCHES: CsvTable<MatchedPage> = {
  name: "matches",
  columns: { ...label, ...fields("url", "title", "count"), snippets: ({ snippets }) => snippets.join("\n") },
};

export const tableQuery = {
  ...pageQuery.shape,
  format: word(["json", "csv"]).default("json").describe("CSV has every row"),
};

/** A list that can also be had as CSV. */
export function listOrCsv<Item>(description: string, item: z.ZodType<Item>): BodySpec<Listing<Item>> {
  const content = { ...list(description, item).content, ...plain(description, "text/csv").content };
  return { description, content };
}

/** One page of a list as JSON, or all of it as CSV. */
export async function pageOrCsv<Item, Query extends Paging & { format: "json" | "csv" }>(
  table: CsvTable<Item>,
  query: Query,
  fetchPage: (query: NoInfer<Query>) => Promise<Listing<Item>>,
): Promise<Listing<Item> | Response> {
  if (query.format === "json") return fetchPage(query);
  // The first page is fetched before the answer begins, so that a refusal is still an error.
  let page = await fetchPage({ ...query, limit: ROWS_AT_ONCE, cursor: undefined });
  async function* pages(): AsyncGenerator<Item[]> {
    for (yield page.items; page.next !== null; yield page.items)
      page = await fetchPage({ ...query, limit: ROWS_AT_ONCE, cursor: page.next });
  }
  return csvResponse(table, pages());
}

export function csvResponse<Item>({ name, columns }: CsvTable<Item>, pages: AsyncIterable<Item[]>): Response {
  const cells = Object.values(columns);
  async function* lines(): AsyncGenerator<string> {
    yield BYTE_ORDER_MARK + csvRow(Object.keys(columns));
    for await (const items of pages)
      yield items.map((item) => csvRow(cells.map((cell) => cell(item)))).join("");
  }
  return download(`${name}.csv`, "text/csv; charset=utf-8", streamOf(lines()));
}
