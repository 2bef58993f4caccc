import type { Failed, Responded, Skipped } from "../../model/store/entry.ts";

export interface Request {
  url: string;
  headers?: Record<string, string>;
  /** Makes the request a POST. */
  body?: string;
  /** How many bytes to keep of a successful body of this media type; 0 if it is not wanted. */
  keep(type: string): number;
  /** Continues something under way, so it goes before what waits for its host. */
  urgent?: boolean;
}

export interface Answer extends Responded {
  header(name: string): string | undefined;
  setCookies: string[];
  body?: Uint8Array;
}

/** The crawl was stopped, or ran out of requests, before this one was answered. */
export const HALTED = { kind: "halted" } as const;

export type Reply = Answer | Failed | Skipped | typeof HALTED;

/** Pacing, retries, cookies and credentials each wrap one of these in another. */
export type Client = (request: Request) => Promise<Reply>;
