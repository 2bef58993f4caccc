import { type Cover, SET_ASIDE_LIMITS, type SetAside } from "../../../model/catalogue/set-aside.ts";
import { flawed } from "../../../model/flaws.ts";
import { Refusal } from "../../../model/problem.ts";
import { withCommas } from "../../../model/text.ts";
import { DAY_MS, iso } from "../../../model/time.ts";
import type { Listing, Paging, SqlFilter } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import type { Selection } from "../sites/inputs.ts";
import { LABEL, selectingOr } from "../sites/site-row.ts";
import { readCover, type StoredCover } from "./covers.ts";

type ShownRow = Omit<SetAside, "site" | "createdAt" | "until"> & {
  label: string;
  createdAt: number;
  dueAt: number | null;
};

const TABLE = "set_asides a JOIN sites s ON s.id = a.site";
const COLUMNS = `a.id, ${LABEL} AS label, kind, shape, subject, excepted, reason, a.createdAt, a.dueAt,
  (SELECT count(*) FROM findings f WHERE f.site = a.site AND f.kind = a.kind AND aside = a.id AND f.change != 'mended') AS findings`;

/** Gives its id. Setting the same thing aside again gives it the new reason and end. */
export function saveSetAside(
  db: CatalogueDb,
  site: number,
  cover: Cover,
  { reason, until }: Pick<SetAside, "reason" | "until">,
): number {
  const dueAt = until === null ? null : Date.parse(until);
  const { perSite, years } = SET_ASIDE_LIMITS;
  // The platform sets no alarm for a day that is centuries away.
  if (dueAt !== null && (dueAt <= db.now() || dueAt > db.now() + years * 365 * DAY_MS))
    throw flawed("until", `must be in the future, and within ${years} years`);
  const { id } = db.one<{ id: number }>(
    `INSERT INTO set_asides (site, kind, shape, subject, excepted, reason, createdAt, dueAt) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET reason = excluded.reason, dueAt = excluded.dueAt RETURNING id`,
    ...[
      site,
      cover.kind,
      cover.shape,
      cover.subject,
      JSON.stringify(cover.except) ?? null,
      reason,
      db.now(),
      dueAt,
    ],
  );
  if (db.number("SELECT count(*) FROM set_asides WHERE site = ?", site) > perSite)
    throw new Refusal(
      409,
      `A site can have ${withCommas(perSite)} things set aside. One for a cause or a path holds many.`,
    );
  return id;
}

/** Gives the rule that it was for. */
export function deleteSetAside(db: CatalogueDb, site: number, id: number): string {
  const [kind] = db.column<string>(
    "DELETE FROM set_asides WHERE site = ? AND id = ? RETURNING kind",
    site,
    id,
  );
  if (kind === undefined) throw new Refusal(404, `Site ${site} has nothing set aside under the id ${id}.`);
  return kind;
}

export function forgetSetAsides(db: CatalogueDb, site: number): void {
  db.run("DELETE FROM set_asides WHERE site = ?", site);
}

export function getSetAside(db: CatalogueDb, id: number): SetAside {
  return toSetAside(db.one(`SELECT ${COLUMNS} FROM ${TABLE} WHERE a.id = ?`, id));
}

export function listSetAsides(
  db: CatalogueDb,
  query: Selection & Paging & { site?: number; kind?: string },
): Listing<SetAside> {
  const filters: SqlFilter[] = [...selectingOr(db, query), ["kind = ?", query.kind]];
  return db.list({ columns: COLUMNS, table: TABLE, filters, order: "a.id DESC" }, query, toSetAside);
}

function toSetAside({ id, label, createdAt, dueAt, ...shown }: StoredCover<ShownRow>): SetAside {
  return { id, site: JSON.parse(label), ...readCover(shown), createdAt: iso(createdAt), until: iso(dueAt) };
}
