import type { NamedProfile } from "../../model/catalogue/portfolio.ts";
import { builtInProfile, HEALTH_PROFILES, type HealthProfile } from "../../model/grades/profiles.ts";
import { Refusal } from "../../model/problem.ts";
import type { Books } from "./books.ts";

const MOST_PROFILES = 200;

export function profileFault(books: Books, name: string): string | undefined {
  if (builtInProfile(name) || ownProfile(books, name)) return undefined;
  return `There is no profile "${name}". The profiles are ${namesOf(books).join(", ")}.`;
}

export function profileNamed(books: Books, name: string): HealthProfile {
  const profile = builtInProfile(name) ?? ownProfile(books, name);
  if (!profile) throw new Refusal(400, profileFault(books, name) ?? name);
  return profile;
}

export function listProfiles(books: Books): NamedProfile[] {
  const counts = books.all<{ profile: string; sites: number }>(
    "SELECT profile, count(*) AS sites FROM sites GROUP BY profile",
  );
  return namesOf(books).map((name) => ({
    name,
    builtIn: builtInProfile(name) !== undefined,
    sites: counts.find(({ profile }) => profile === name)?.sites ?? 0,
    ...profileNamed(books, name),
  }));
}

export function saveProfile(books: Books, name: string, profile: HealthProfile): NamedProfile {
  assertOwn(name);
  books.run("INSERT OR REPLACE INTO profiles VALUES (?, ?)", name, JSON.stringify(profile));
  if (books.number("SELECT count(*) FROM profiles") > MOST_PROFILES)
    throw new Refusal(409, `There can be ${MOST_PROFILES} profiles of your own. Delete one first.`);
  return { name, builtIn: false, sites: usersOf(books, name), ...profile };
}

export function removeProfile(books: Books, name: string): void {
  assertOwn(name);
  if (!ownProfile(books, name)) throw new Refusal(404, `There is no profile "${name}".`);
  if (usersOf(books, name) > 0)
    throw new Refusal(409, `"${name}" is in use. Give its sites, archived ones too, another profile first.`);
  books.run("DELETE FROM profiles WHERE name = ?", name);
}

function assertOwn(name: string): void {
  if (builtInProfile(name)) throw new Refusal(409, `"${name}" is built in. Choose another name.`);
}

function ownProfile(books: Books, name: string): HealthProfile | undefined {
  const [profile] = books.column<string>("SELECT profile FROM profiles WHERE name = ?", name);
  return profile && JSON.parse(profile);
}

function namesOf(books: Books): string[] {
  return [
    ...Object.keys(HEALTH_PROFILES),
    ...books.column<string>("SELECT name FROM profiles ORDER BY name"),
  ];
}

function usersOf(books: Books, name: string): number {
  return books.number("SELECT count(*) FROM sites WHERE profile = ?", name);
}
