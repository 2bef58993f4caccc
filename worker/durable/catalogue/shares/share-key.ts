// A share's key is stored nowhere. It is made when needed, from a random seed in the catalogue and a secret of the server.

import type { Settings } from "../../settings.ts";
import { hmac } from "../hmac.ts";

const KEY = /^share_(\d{1,15})_[\da-f]{64}$/;

export interface ShareSeed {
  id: number;
  seed: string;
}

/** Whether a text is meant as a key, though it may have been cut short. */
export function isShareKey(text: string): boolean {
  return /^share_\d+_/.test(text);
}

export function shareIdIn(key: string): number | undefined {
  return Number(KEY.exec(key)?.[1]) || undefined;
}

/** The key follows a `#`, which a browser sends neither in a request nor in a Referer. */
export async function withShareKey(address: string, share: ShareSeed, settings: Settings): Promise<string> {
  const [key] = await keysOf(share, settings);
  return key ? `${address}#share=${key}` : address;
}

export async function isKeyOf(given: string, share: ShareSeed, settings: Settings): Promise<boolean> {
  const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);
  return (await keysOf(share, settings)).some(
    (key) => key.length === given.length && crypto.subtle.timingSafeEqual(bytesOf(key), bytesOf(given)),
  );
}

/** As in `SecretStore`, the token serves until the server has a key, and what was given out then goes on working. */
function keysOf({ id, seed }: ShareSeed, settings: Settings): Promise<string[]> {
  const secrets = [settings.SITELUME_SECRETS_KEY, settings.SITELUME_TOKEN].filter(Boolean);
  return Promise.all(secrets.map(async (secret) => `share_${id}_${await hmac(secret, `share ${seed}`)}`));
}
