import type { NamedProfile } from "../../../model/catalogue/portfolio.ts";
import { builtInProfile, HEALTH_PROFILES, type HealthProfile } from "../../../model/grades/profiles.ts";
import { Refusal } from "../../../model/problem.ts";
import type { CatalogueDb } from "../db.ts";

const MOST_PROFILES = 200;

export function profileFault(db: CatalogueDb, name: string): string | undefined {
  if (builtInProfile(name) || ownProfile(db, name)) return undefined;
  return `There is no profile "${name}". The profiles are ${namesOf(db).join(", ")}.`;
}

export function profileNamed(db: CatalogueDb, name: string): HealthProfile {
  const profile = builtInProfile(name) ?? ownProfile(db, name);
  if (!profile) throw new Refusal(400, profileFault(db, name) ?? name, { field: "profile" });
  return profile;
}

export function listProfiles(db: CatalogueDb): NamedProfile[] {
  const counts = db.all<{ profile: string; sites: number }>(
    "SELECT profile, count(*) AS sites FROM sites GROUP BY profile",
  );
  return namesOf(db).map((name) => ({
    name,
    builtIn: builtInProfile(name) !== undefined,
    sites: counts.find(({ profile }) => profile === name)?.sites ?? 0,
    ...profileNamed(db, name),
  }));
}

export function saveProfile(db: CatalogueDb, name: string, profile: HealthProfile): NamedProfile {
  assertOwn(name);
  db.run("INSERT OR REPLACE INTO profiles VALUES (?, ?)", name, JSON.stringify(profile));
  if (db.number("SELECT count(*) FROM profiles") > MOST_PROFILES)
    throw new Refusal(409, `There can be ${MOST_PROFILES} profiles of your own. Delete one first.`);
  return { name, builtIn: false, sites: usersOf(db, name), ...profile };
}

export function removeProfile(db: CatalogueDb, name: string): void {
  assertOwn(name);
  if (!ownProfile(db, name)) throw new Refusal(404, `There is no profile "${name}".`);
  if (usersOf(db, name) > 0)
    throw new Refusal(409, `"${name}" is in use. Give its sites, archived ones too, another profile first.`);
  db.run("DELETE FROM profiles WHERE name = ?", name);
}

function assertOwn(name: string): void {
  if (builtInProfile(name)) throw new Refusal(409, `"${name}" is built in. Choose another name.`);
}

function ownProfile(db: CatalogueDb, name: string): HealthProfile | undefined {
  return db.json("SELECT profile FROM profiles WHERE name = ?", name);
}

function namesOf(db: CatalogueDb): string[] {
  return [...Object.keys(HEALTH_PROFILES), ...db.column<string>("SELECT name FROM profiles ORDER BY name")];
}

function usersOf(db: CatalogueDb, name: string): number {
  return db.number("SELECT count(*) FROM sites WHERE profile = ?", name);
}
