import type { Failed, Skipped } from "../../model/store/entry.ts";
import type { Halt } from "./clock.ts";

export interface Outgoing {
  url: string;
  headers: Record<string, string>;
  /** Makes the request a POST. */
  body?: string;
  /** Ends the request, whatever it has come to. */
  halt: Halt;
}

/** What a body throws if it is not what its Content-Encoding says. */
export class DecodingError extends Error {}

export interface Incoming {
  kind: "incoming";
  status: number;
  /** Takes a lower-case name. */
  header(name: string): string | undefined;
  headerNames?(): string[];
  setCookies: string[];
  /** The body, decompressed. Leaving the loop early, or halting the request, gives up the rest. */
  body(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/**
 * Makes one HTTP exchange and follows no redirect. It is the only part that differs between workerd,
 * Node and a folder.
 */
export type Transport = (request: Outgoing) => Promise<Incoming | Failed | Skipped>;
