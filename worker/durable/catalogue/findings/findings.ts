import * as z from "zod";
import { flag, word } from "../../../crawl/options/values.ts";
import { CHANGES, type Change, LINK_STATES, type SiteFinding } from "../../../model/catalogue/finding.ts";
import { type KeptFinding, pagesOf } from "../../../model/catalogue/kept-finding.ts";
import { type Cover, fits, isOfOneFinding } from "../../../model/catalogue/set-aside.ts";
import type { RecheckRules, Watch } from "../../../model/catalogue/watch.ts";
import { flawed } from "../../../model/flaws.ts";
import { Refusal } from "../../../model/problem.ts";
import { findingTicket } from "../../../model/reports/ticket.ts";
import { SEVERITIES, type Severity } from "../../../model/rules/finding.ts";
import { DAY_MS, iso } from "../../../model/time.ts";
import { type Listing, type Paging, type SqlFilter, whereOf } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { asListed } from "../set-aside/covers.ts";
import { shape, subject } from "../set-aside/inputs.ts";
import { id, type Selection, text } from "../sites/inputs.ts";
import { LABEL, selectingOr } from "../sites/site-row.ts";

const KEPT_MENDED_MS = 90 * DAY_MS;

export const RANKS: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export interface FindingRow {
  id: number;
  site: number;
  url: string;
  rank: number;
  /** As the scan `seen` left it, so "new" holds only until a later scan is graded. */
  change: Change;
  /** The latest scan that wrote this row. */
  seen: number;
  /** The scan in which it last came to be. Null if it may have been there before any scan saw it. */
  newIn: number | null;
  /** The id of what sets it aside. It is then in no list or count but that one's, and is not rechecked. */
  aside: number | null;
  firstSeenAt: number;
  goneAt: number | null;
  dueAt: number | null;
  item: string;
  watch: string | null;
}

export const FINDINGS = "findings f JOIN finding_details ON finding = f.id";

export function recheckRules({ settings }: CatalogueDb): RecheckRules {
  return { times: settings.SITELUME_RECHECKS, overMs: settings.SITELUME_RECHECK_SECONDS * 1000 };
}

/** The time of the next recheck is stored in its own column, where it can be indexed and cleared. */
export function watchOf({ watch, dueAt }: Pick<FindingRow, "watch" | "dueAt">): Watch | undefined {
  return watch ? { ...JSON.parse(watch), dueAt } : undefined;
}

export function saveWatch(db: CatalogueDb, id: number, { dueAt, ...watch }: Watch): void {
  db.update("findings", ["id", id], { state: watch.state, dueAt });
  db.update("finding_details", ["finding", id], { watch: JSON.stringify(watch) });
}

/** The findings of rules that a site's profile now ignores are neither open nor mended. */
export function forgetFindings(db: CatalogueDb, site: number, kinds: string[]): void {
  db.run(
    "DELETE FROM findings WHERE site = ? AND kind IN (SELECT value FROM json_each(?))",
    site,
    JSON.stringify(kinds),
  );
}

export function forgetAllFindings(db: CatalogueDb, site: number): void {
  db.run("DELETE FROM findings WHERE site = ?", site);
}

export function deleteOldFindings(db: CatalogueDb): void {
  db.run("DELETE FROM findings WHERE goneAt < ?", db.now() - KEPT_MENDED_MS);
}

const SCAN_BEFORE_ENDED = `SELECT c.endedAt FROM scans c
  WHERE c.site = s.id AND c.state = 'done' AND c.id < s.scan ORDER BY c.id DESC LIMIT 1`;

const CHANGE = "iif(f.change = 'new' AND f.seen < s.scan, 'standing', f.change)";

type ShownRow = Pick<FindingRow, "id" | "change" | "firstSeenAt" | "dueAt" | "item" | "watch"> & {
  label: string;
};

export const findingsQuery = z.strictObject({
  change: word([...CHANGES, "open"]).optional(),
  latest: flag.optional().describe("Leave out what was already mended at the scan before the latest"),
  state: word(LINK_STATES).optional(),
  kind: text.optional(),
  severity: word(SEVERITIES).optional(),
  url: text.optional().describe("Text that the finding's URL holds"),
});

/** These read what each finding says, which would take too long for many sites. */
export const siteFindingsQuery = findingsQuery.extend({
  text: text.optional().describe("Text in its URL, its message or one of its first places"),
  shape: shape.optional().describe("With `kind` and `subject`: only the findings of that cause"),
  subject: subject.optional(),
  aside: id.optional().describe("In place of the others, the findings that this id sets aside"),
});

const PLACES =
  "(SELECT coalesce(group_concat((value ->> 'url') || ' ' || (value ->> 'text'), ' '), '') FROM json_each(item, '$.from'))";

/** `site` is one site, archived or not, in place of the selection. */
type FindingsQuery = z.output<typeof siteFindingsQuery> & Selection & Paging & { site?: number };

export function listFindings(db: CatalogueDb, query: FindingsQuery): Listing<SiteFinding> {
  const { change, latest, state, kind, severity, url, text, aside } = query;
  const filters: SqlFilter[] = [
    ...selectingOr(db, query),
    ["aside IS ?", aside ?? null],
    ["f.id IN (SELECT value FROM json_each(?))", idsOfCause(db, query)],
    change === "open" ? ["f.change != ?", "mended"] : [`${CHANGE} = ?`, change],
    [`f.goneAt IS NULL OR f.goneAt > coalesce((${SCAN_BEFORE_ENDED}), ?)`, latest ? 0 : undefined],
    ["state = ?", state],
    ["kind = ?", kind],
    ["rank = ?", severity && RANKS[severity]],
  ];
  if (url && text) throw flawed("text", "cannot be given together with url");
  const texts = text ? ["f.url", "(item ->> 'message')", PLACES] : ["f.url"];
  const search = { key: "f.id", texts, typed: text || url, keyedTable: "findings f" };
  const table = `sites s CROSS JOIN findings f ON f.site = s.id${text ? " JOIN finding_details ON finding = f.id" : ""}`;
  const order = `f.change = 'mended', rank, ${CHANGE}, f.id`;
  // Only ids are sorted. The long columns are read for the one page that is shown.
  const whole = `SELECT f.id, ${CHANGE} AS change, firstSeenAt, f.dueAt, item, watch, ${LABEL} AS label
    FROM ${FINDINGS} JOIN sites s ON s.id = f.site WHERE f.id = ?`;
  const read = ({ id }: { id: number }): SiteFinding => toFinding(db.one(whole, id));
  return db.list({ columns: "f.id", table, filters, search, order }, query, read);
}

/** As JSON. */
function idsOfCause(db: CatalogueDb, { site, kind, shape, subject = "" }: FindingsQuery): string | undefined {
  if (shape === undefined || site === undefined) return undefined;
  if (kind === undefined) throw flawed("kind", "must be given with shape");
  const cover = asListed(db, site, { kind, shape, subject });
  const ids: number[] = [];
  for (const { id, finding } of keptFindings(db, site, cover)) if (fits(finding, cover)) ids.push(id);
  return JSON.stringify(ids);
}

type KeptRow = Pick<FindingRow, "id" | "aside" | "goneAt">;

/** A site's findings among which are all that a cover means, one at a time. */
export function* keptFindings(
  db: CatalogueDb,
  site: number,
  cover: Cover,
): Generator<KeptRow & { finding: KeptFinding }> {
  const [where, ...values] = whereOf([
    ["site = ?", site],
    ["kind = ?", cover.kind],
    ["url = ?", isOfOneFinding(cover) ? cover.subject : undefined],
  ]);
  const query = `SELECT f.id, aside, goneAt, item FROM ${FINDINGS} WHERE ${where}`;
  for (const { item, ...row } of db.sql.exec<KeptRow & { item: string }>(query, ...values))
    yield { ...row, finding: JSON.parse(item) };
}

export function ticketFor(db: CatalogueDb, site: number, id: number): string {
  const finding = db.json<KeptFinding>(`SELECT item FROM ${FINDINGS} WHERE site = ? AND f.id = ?`, site, id);
  if (!finding) throw new Refusal(404, `Site ${site} has no finding ${id}.`);
  return findingTicket(finding, finding.referrers);
}

function toFinding(row: ShownRow): SiteFinding {
  const watch = watchOf(row);
  const { sharedPath: _sharedPath, texts: _texts, ...finding }: KeptFinding = JSON.parse(row.item);
  return {
    id: row.id,
    site: JSON.parse(row.label),
    ...finding,
    pages: pagesOf(finding),
    change: row.change,
    firstSeenAt: iso(row.firstSeenAt),
    state: watch?.state ?? null,
    nextCheckAt: iso(row.dueAt),
    history: watch?.history.map(([at, ok, message]) => ({ at: iso(at), ok, message })) ?? [],
  };
}
