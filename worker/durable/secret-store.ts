import { Refusal } from "../model/problem.ts";
import type { Settings } from "./settings.ts";

/** The step that an object which keeps secrets has in its schema. */
export const SECRETS_TABLE = `CREATE TABLE secrets (
  name TEXT PRIMARY KEY, version INTEGER NOT NULL, nonce BLOB NOT NULL, bytes BLOB NOT NULL) WITHOUT ROWID;`;

/** JSON under AES-256-GCM, with the row's name as associated data, and a key that HKDF makes of a setting. */
const VERSION = 1;
const NONCE_BYTES = 12;

/** A value that only a holder of the server's key can read. */
export type Secret = { name: string; nonce: ArrayBuffer; bytes: ArrayBuffer };

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/**
 * Keeps values in an object's SQLite, encrypted under a key that is no part of it. Deleting a row is not
 * enough for a secret, since its bytes stay in free pages, in the write-ahead log and in backups.
 * A transaction cannot await, so within one, `write` and `read` take and give a value that is encrypted.
 */
export class SecretStore {
  readonly #sql: SqlStorage;
  readonly #settings: Settings;

  constructor(sql: SqlStorage, settings: Settings) {
    this.#sql = sql;
    this.#settings = settings;
  }

  /** False only on a server that has no owner, and so can be given no credentials. */
  get hasKey(): boolean {
    return keysOf(this.#settings).length > 0;
  }

  async put(name: string, value: unknown): Promise<void> {
    this.write(await encrypt(this.#settings, name, value));
  }

  async get<Value>(name: string): Promise<Value | undefined> {
    const secret = this.read(name);
    return secret && decrypt<Value>(this.#settings, secret);
  }

  write({ name, nonce, bytes }: Secret): void {
    this.#sql.exec("INSERT OR REPLACE INTO secrets VALUES (?, ?, ?, ?)", name, VERSION, nonce, bytes);
  }

  read(name: string): Secret | undefined {
    return this.#sql.exec<Secret>("SELECT name, nonce, bytes FROM secrets WHERE name = ?", name).toArray()[0];
  }

  delete(name: string): void {
    this.#sql.exec("DELETE FROM secrets WHERE name = ?", name);
  }
}

export async function encrypt(settings: Settings, name: string, value: unknown): Promise<Secret> {
  const [key] = keysOf(settings);
  if (!key) throw new Refusal(500, "The server cannot keep credentials. Set SITELUME_SECRETS_KEY.");
  const nonce = new ArrayBuffer(NONCE_BYTES);
  crypto.getRandomValues(new Uint8Array(nonce));
  const plain = encode(JSON.stringify(value));
  return {
    name,
    nonce,
    bytes: await crypto.subtle.encrypt(cipherFor(name, nonce), await derive(key), plain),
  };
}

/** Throws a Refusal if the value was encrypted under a key that the server no longer has. */
export async function decrypt<Value>(settings: Settings, { name, nonce, bytes }: Secret): Promise<Value> {
  for (const key of keysOf(settings)) {
    const opening = crypto.subtle.decrypt(cipherFor(name, nonce), await derive(key), bytes);
    const plain = await opening.catch(() => undefined);
    if (plain) return JSON.parse(new TextDecoder().decode(plain));
  }
  throw new Refusal(
    409,
    "The stored credentials cannot be read, since the server's key has changed. Put the earlier one back, " +
      "as SITELUME_SECRETS_KEY or as secrets.key in the data folder, or give the credentials again. " +
      "If the server had no key then, its SITELUME_TOKEN was the key.",
    { code: "login" },
  );
}

/** The first encrypts. The token serves until the server has a key, and still opens what it encrypted then. */
function keysOf({ SITELUME_SECRETS_KEY, SITELUME_TOKEN }: Settings): string[] {
  return [SITELUME_SECRETS_KEY, SITELUME_TOKEN].filter(Boolean);
}

function cipherFor(name: string, iv: ArrayBuffer): SubtleCryptoEncryptAlgorithm {
  return { name: "AES-GCM", iv, additionalData: encode(name) };
}

async function derive(key: string): Promise<CryptoKey> {
  return crypto.subtle.deriveKey(
    { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: encode(`sitelume secrets ${VERSION}`) },
    await crypto.subtle.importKey("raw", encode(key), "HKDF", false, ["deriveKey"]),
    { name: "AES-GCM", length: 256 },
    false,
    ["encrypt", "decrypt"],
  );
}
