// Setting findings aside and bringing them back, with what that means for a site's lists and grades.

import type { SetAside } from "../../model/catalogue/set-aside.ts";
import { hostOf } from "../../model/url/scope.ts";
import type { CatalogueDb } from "./db.ts";
import { bringFindingsBack, markSetAside } from "./findings/mark-set-aside.ts";
import { scopeOfSite } from "./findings/rechecks.ts";
import { asListed } from "./set-aside/covers.ts";
import { type NewSetAside, tidyCover } from "./set-aside/inputs.ts";
import { regradeIfStale } from "./set-aside/regrades.ts";
import { deleteSetAside, getSetAside, saveSetAside } from "./set-aside/set-asides.ts";
import { siteRow } from "./sites/site-row.ts";

export function setAside(db: CatalogueDb, site: number, { reason, until, ...given }: NewSetAside): SetAside {
  const cover = asListed(db, site, tidyCover(given, originOf(db, site)));
  const id = saveSetAside(db, site, cover, { reason, until });
  markSetAside(db, site, cover);
  regradeIfStale(db, site);
  return getSetAside(db, id);
}

/** A site whose start redirects to another host has its pages there. */
function originOf(db: CatalogueDb, site: number): string {
  const { url, landing } = siteRow(db, site);
  const { protocol, origin, href } = new URL(landing ?? url);
  const { host = hostOf(href) } = scopeOfSite(db, site) ?? {};
  return host === hostOf(href) ? origin : `${protocol}//${host}`;
}

export function bringBack(db: CatalogueDb, site: number, id: number): void {
  bringFindingsBack(db, site, deleteSetAside(db, site, id), id);
  regradeIfStale(db, site);
}

export function bringBackDue(db: CatalogueDb): void {
  const due = db.all<{ site: number; id: number }>(
    "SELECT site, id FROM set_asides WHERE dueAt <= ?",
    db.now(),
  );
  for (const { site, id } of due) bringBack(db, site, id);
}

/** The catalogue went on working while its backup was written, so the tables may disagree. */
export function reapplySetAsides(db: CatalogueDb): void {
  const ended = db.all<{ site: number; kind: string; aside: number }>(
    "SELECT DISTINCT site, kind, aside FROM findings WHERE aside IS NOT NULL AND aside NOT IN (SELECT id FROM set_asides)",
  );
  for (const { site, kind, aside } of ended) bringFindingsBack(db, site, kind, aside);
  const kinds = db.all<{ site: number; kind: string }>("SELECT DISTINCT site, kind FROM set_asides");
  for (const { site, kind } of kinds) markSetAside(db, site, { kind, shape: "kind", subject: "" });
  for (const site of new Set([...ended, ...kinds].map(({ site }) => site))) regradeIfStale(db, site);
}
