// A site's credentials reach the catalogue encrypted, and leave it so. Only their names are ever shown or backed up.

import type { Options } from "../../../crawl/options/options.ts";
import type { PrivatePage } from "../../../crawl/outage/private-pages.ts";
import type { SiteLogin } from "../../../model/catalogue/site.ts";
import { Refusal } from "../../../model/problem.ts";
import { decrypt, type Secret, SecretStore } from "../../secret-store.ts";
import type { Settings } from "../../settings.ts";
import type { CatalogueDb } from "../db.ts";

export interface NewLogin {
  /** The names of the secret options that it sets. */
  options: string[];
  secret: Secret;
}

/** What a scan or a recheck needs to log in. */
export interface StoredLogin {
  /** Undefined if it has to be given again. */
  secret: Secret | undefined;
  privatePages: PrivatePage[];
}

interface LoginRow {
  options: string;
  /** Its name among the secrets. */
  secret: string;
  privatePages: string;
  /** Why it did not work when it was last used, and in how many scans in a row. */
  error: string | null;
  failures: number;
}

const MISSING = "The site's login is not on this server, as after a restore or a change of its address.";

const secretsOf = ({ sql, settings }: CatalogueDb): SecretStore => new SecretStore(sql, settings);

function loginRow(db: CatalogueDb, site: number): LoginRow | undefined {
  return db.first("SELECT * FROM logins WHERE site = ?", site);
}

export function shownLogin(db: CatalogueDb, site: number): SiteLogin | null {
  const row = loginRow(db, site);
  if (!row) return null;
  const options = JSON.parse(row.options);
  if (!secretsOf(db).read(row.secret)) return { options, state: "missing", error: MISSING };
  return { options, state: row.error ? "failed" : "stored", error: row.error };
}

export function storedLogin(db: CatalogueDb, site: number): StoredLogin | undefined {
  const row = loginRow(db, site);
  return row && { secret: secretsOf(db).read(row.secret), privatePages: JSON.parse(row.privatePages) };
}

/** Adds a login's credentials to a site's options. Throws a Refusal if they cannot be read. */
export async function withLogin(
  options: Options,
  { secret }: StoredLogin,
  settings: Settings,
): Promise<Options> {
  if (!secret) throw new Refusal(409, MISSING, { code: "login" });
  return { ...options, ...(await decrypt<Partial<Options>>(settings, secret)) };
}

/** The private pages stay, since they are what shows a new login to be wrong. */
export function saveLogin(db: CatalogueDb, site: number, { options, secret }: NewLogin): void {
  forgetSecret(db, site);
  secretsOf(db).write(secret);
  db.insert(
    "logins",
    [{ site, options: JSON.stringify(options), secret: secret.name }],
    "ON CONFLICT DO UPDATE SET options = excluded.options, secret = excluded.secret, error = NULL, failures = 0",
  );
}

/** The site then asks for its login again. */
export function forgetSecret(db: CatalogueDb, site: number): void {
  const row = loginRow(db, site);
  if (row) secretsOf(db).delete(row.secret);
}

export function dropLogins(db: CatalogueDb, sites: number[]): void {
  const query = "DELETE FROM logins WHERE site IN (SELECT value FROM json_each(?)) RETURNING secret";
  for (const name of db.column<string>(query, JSON.stringify(sites))) secretsOf(db).delete(name);
}

export function markLoginWorking(db: CatalogueDb, site: number, privatePages: PrivatePage[]): void {
  db.update("logins", ["site", site], {
    privatePages: JSON.stringify(privatePages),
    error: null,
    failures: 0,
  });
}

/** Returns how many scans in a row have now failed on it. */
export function markLoginFailed(db: CatalogueDb, site: number, error: string, isScan: boolean): number {
  const query = "UPDATE logins SET error = ?, failures = failures + ? WHERE site = ? RETURNING failures";
  return db.number(query, error, Number(isScan), site);
}
