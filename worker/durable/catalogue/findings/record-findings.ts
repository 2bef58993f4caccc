// Cloudflare bills each row that is written, so a finding that stands as it was writes none. See close-findings.ts.

import type { Change } from "../../../model/catalogue/finding.ts";
import type { KeptFinding } from "../../../model/catalogue/kept-finding.ts";
import { coverFinder } from "../../../model/catalogue/set-aside.ts";
import { sawFailing } from "../../../model/catalogue/watch.ts";
import { hasRun } from "../../../model/changes/evidence.ts";
import { identityOf } from "../../../model/rules/finding.ts";
import { parseUrl } from "../../../model/url/parse-url.ts";
import { alertConfirmed } from "../alerts/alerts.ts";
import type { CatalogueDb } from "../db.ts";
import { storedReport } from "../history/scans.ts";
import { type ActiveScan, activeScan, type Sender } from "../history/sender.ts";
import { coversOf } from "../set-aside/covers.ts";
import { addSightings } from "./close-findings.ts";
import { FINDINGS, type FindingRow, RANKS, recheckRules, saveWatch, watchOf } from "./findings.ts";

/** The column `url` holds a misspelt word in place of its page, which may change while the word stays. */
const IDENTIFIED = "site = ? AND kind = ? AND url = ?";

interface Update {
  finding: KeptFinding;
  old: FindingRow | undefined;
  change: Change;
  aside: number | null;
}

/** Stores one batch of a scan's findings. Sending the same batch again changes nothing. */
export function recordFindings(db: CatalogueDb, sender: Sender, found: KeptFinding[]): void {
  const active = activeScan(db, sender);
  if (!active) return;
  const updates = updatesFor(db, active, found);
  const added = updates.filter(({ old }) => !old);
  addFindings(db, active, added);
  for (const update of updates) updateFinding(db, active, update);
  const foundAgain = updates.flatMap(({ old }) => old?.id ?? []);
  addSightings(db, active.scan, foundAgain);

  const confirmed: KeptFinding[] = [];
  for (const update of updates) {
    if (update.finding.kind === "broken" && watchLink(db, active, update)) confirmed.push(update.finding);
  }
  alertConfirmed(db, active.site, confirmed);
}

function updatesFor(db: CatalogueDb, { site, scan }: ActiveScan, found: KeptFinding[]): Update[] {
  const lastGraded = db.number("SELECT scan FROM sites WHERE id = ?", site);
  const earlier = storedReport(db, lastGraded);
  const coverOf = coverFinder(coversOf(db, site));
  const updates = new Map<string, Update>();
  for (const finding of found) {
    const identity = [site, finding.kind, identityOf(finding)];
    const key = identity.join(" ");
    const old = db.first<FindingRow>(`SELECT * FROM ${FINDINGS} WHERE ${IDENTIFIED}`, ...identity);
    if (old?.seen === scan || updates.has(key)) continue;
    // A finding that only an ungraded scan has seen so far was never reported as new, so it still is.
    const isUnknown = !old || old.goneAt !== null || (old.change === "new" && old.seen > lastGraded);
    // If the scan before did not run the rule, the fault may have been there all along.
    const isNew = isUnknown && (!earlier || hasRun(finding.kind, earlier));
    updates.set(key, {
      finding,
      old,
      change: isNew ? "new" : "standing",
      aside: coverOf(finding)?.id ?? null,
    });
  }
  return [...updates.values()];
}

/** All in one statement, since each statement that takes new ids writes a row of its own. */
function addFindings(db: CatalogueDb, { site, scan }: ActiveScan, added: Update[]): void {
  const rows = added.map(({ finding, change, aside }) => ({
    site,
    kind: finding.kind,
    url: identityOf(finding),
    rank: RANKS[finding.severity],
    change,
    aside,
    seen: scan,
    newIn: change === "new" ? scan : null,
    firstSeenAt: db.now(),
  }));
  db.insert("findings", rows);
  const details = added.map(({ finding }) => ({
    finding: idOf(db, site, finding),
    item: JSON.stringify(finding),
  }));
  db.insert("finding_details", details);
}

function updateFinding(db: CatalogueDb, { scan }: ActiveScan, { finding, old, change, aside }: Update): void {
  if (!old) return;
  const item = JSON.stringify(finding);
  if (item !== old.item) db.update("finding_details", ["finding", old.id], { item });
  const rank = RANKS[finding.severity];
  const stands = change === "standing" && old.change !== "mended" && old.rank === rank && old.aside === aside;
  // A broken link's history grows with each scan, and only `seen` keeps a repeated batch from adding to it twice.
  if (stands && finding.kind !== "broken") return;
  const newIn = change === "new" ? scan : old.newIn;
  db.update("findings", ["id", old.id], { seen: scan, newIn, goneAt: null, rank, change, aside });
}

/** Returns true for a link that is confirmed at once: one that is not a valid http URL will never work. */
function watchLink(db: CatalogueDb, { site }: ActiveScan, { finding, old, aside }: Update): boolean {
  const before = old && watchOf(old);
  const watch = sawFailing(before, [db.now(), false, finding.message], recheckRules(db));
  const isMalformed = !/^https?:$/.test(parseUrl(finding.url)?.protocol ?? "");
  const id = old?.id ?? idOf(db, site, finding);
  const state = isMalformed ? "confirmed" : watch.state;
  saveWatch(db, id, { ...watch, state, dueAt: isMalformed || aside !== null ? null : watch.dueAt });
  return isMalformed && aside === null && before?.state !== "confirmed";
}

function idOf(db: CatalogueDb, site: number, finding: KeptFinding): number {
  return db.number(`SELECT id FROM findings WHERE ${IDENTIFIED}`, site, finding.kind, identityOf(finding));
}
