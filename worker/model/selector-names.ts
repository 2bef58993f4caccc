// The names by which a selector picks elements: a tag, a `.class` or an `#id`. Many are kept, so each is a short code.

import { FNV_PRIME } from "./fingerprint.ts";

const CODE_LENGTH = 5;
/** A hash of so many bits fits a code. */
const HASH_BITS = 25;

/** Codes, one after the other. */
export type Names = string;

/** A name is hashed a character at a time, from 0, so that a page's classes need not be cut out of it. */
export const hashedWith = (hash: number, character: number): number => Math.imul(hash ^ character, FNV_PRIME);

/** Small enough for a set to hold without boxing it. */
export const shortHash = (hash: number): number => (hash ^ (hash >>> HASH_BITS)) & (2 ** HASH_BITS - 1);

export function packHashes(shortHashes: Iterable<number>): Names {
  return Array.from(shortHashes, (hash) => hash.toString(36).padStart(CODE_LENGTH, "0")).join("");
}

export function packNames(names: Iterable<string>): Names {
  return packHashes(Array.from(names, hashOf));
}

function hashOf(name: string): number {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = hashedWith(hash, name.charCodeAt(at));
  return shortHash(hash);
}

export function codesIn(names: Names): string[] {
  const codes: string[] = [];
  for (let at = 0; at < names.length; at += CODE_LENGTH) codes.push(names.slice(at, at + CODE_LENGTH));
  return codes;
}
