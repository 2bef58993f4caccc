import type { EntryKind, Failed, Responded, Skipped } from "../../model/store/entry.ts";

/** A share of a memory budget. A body holds one from its first bytes until it has been parsed. */
export interface Claim {
  /** Makes room for this many bytes in all. Gives a promise only if the reader must wait. */
  cover(bytes: number): Promise<void> | undefined;
  release(): void;
}

export interface Request {
  url: string;
  headers?: Record<string, string>;
  /** What the URL is wanted as. Without it, it is asked for as a page. */
  wantedAs?: EntryKind;
  /** The page or stylesheet that names the URL. */
  referrer?: string;
  /** Makes the request a POST. */
  body?: string;
  /** How many bytes to keep of a successful body of this media type; 0 if it is not wanted. */
  keep(type: string): number;
  /** Takes a successful body as it arrives, so that the answer does not hold it. */
  consume?(chunks: AsyncIterable<Uint8Array>, answer: Answer): Promise<void>;
  /** Must cover a body as it grows. */
  claim?: Claim;
  /** The body of an error is kept too. */
  keepsErrors?: boolean;
  /** The cookies that it is given over https are never sent over http, even if the site allows that. */
  securesCookies?: boolean;
  /** Picks the `Set-Cookie` headers of its answer that the session does not keep. */
  setsAside?(cookie: string, url: string): boolean;
  /** It neither sends nor keeps the cookies that name a session. */
  withoutSession?: boolean;
  /** Cookies that were set aside, and are sent with this one request. They replace those of the same name. */
  extraCookies?: string;
  /** Called when its turn has come, and it is sent. */
  onStart?(): void;
  /** It continues a visit that is under way, as a retry does, so it goes to the front of its host's queue. */
  urgent?: boolean;
}

export interface Answer extends Responded {
  header(name: string): string | undefined;
  headerNames?(): string[];
  setCookies: string[];
  /** Those of them that the request set aside. */
  asideCookies?: string[];
  body?: Uint8Array;
  /** The body that was to be kept is not what its Content-Encoding says. */
  undecodable?: true;
}

/** The crawl was stopped, or ran out of requests, before this one was answered. */
export const HALTED = { kind: "halted" } as const;

export type Reply = Answer | Failed | Skipped | typeof HALTED;

/**
 * Sends one request. Pacing, retries, cookies and credentials are each a function that wraps a client
 * in another.
 */
export type Client = (request: Request) => Promise<Reply>;
