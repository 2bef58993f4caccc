import {
  describeIncident,
  followIncident,
  type Incident,
  type IncidentReport,
} from "../../../model/catalogue/incident.ts";
import type { CatalogueDb } from "../db.ts";
import { type ActiveScan, activeScan, type Sender } from "../history/sender.ts";
import { incidentsOf, siteRow } from "../sites/site-row.ts";
import { scanAgainSoon } from "../sites/site-status.ts";
import { raiseAlert } from "./alerts.ts";

/** For a scan that will not be graded. */
export function recordIncidents(db: CatalogueDb, sender: Sender, reports: IncidentReport[]): void {
  const active = activeScan(db, sender);
  if (active) followIncidents(db, active, reports);
}

/** Raises an alert for each incident that a scan confirms. A type that it has no report of stays as it was. */
export function followIncidents(db: CatalogueDb, active: ActiveScan, reports: IncidentReport[]): void {
  const site = siteRow(db, active.site);
  const incidents = new Map(incidentsOf(db, site.id).map((incident) => [incident.type, incident]));
  for (const report of reports) {
    const { type } = report;
    const { incident, isNews } = followIncident(incidents.get(type), report, active.scan, db.now());
    if (incident) incidents.set(type, incident);
    else incidents.delete(type);
    if (incident?.scan === active.scan && !incident.confirmed) scanAgainSoon(db, site.id);
    if (incident && isNews)
      raiseAlert(db, type, site, { text: describeIncident(incident, site.name), incident: incident.extent });
  }
  saveIncidents(db, site.id, [...incidents.values()]);
}

export function saveIncidents(db: CatalogueDb, site: number, incidents: Incident[]): void {
  if (incidents.length === 0) db.run("DELETE FROM incidents WHERE site = ?", site);
  else db.run("INSERT OR REPLACE INTO incidents VALUES (?, ?)", site, JSON.stringify(incidents));
}
