import type { Trail } from "../../../worker/crawl/visit/visit.ts";
import { fingerprint } from "../../../worker/model/fingerprint.ts";
import { judgeLink } from "../../../worker/model/link-state.ts";
import { groupBy } from "../../../worker/model/lists.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import { DAY_MS, HOUR_MS, iso, MINUTE_MS } from "../../../worker/model/time.ts";
import { withoutFragment } from "../../../worker/model/url/anchors.ts";
import { type CachedAnswer, isSameAnswer, isTakenOver, trailOf } from "./answers.ts";
import { type CacheContent, type CacheLine, openCache, updateCache } from "./cache-file.ts";
import { concealed } from "./conceal.ts";

const USUAL_AGE_MS = 7 * DAY_MS;
/** Each link expires at its own point between this share of the age and all of it, so that they are not all asked on one day. */
const SHORTEST_SHARE = 0.6;
/** From this age on a date is exact enough, and two branches that write a line on one day then write the same. */
const DATED_AGE_MS = 2 * DAY_MS;
const FAILING_DAYS = 3;
const UNLINKED_MS = 90 * DAY_MS;
const UNITS: Record<string, number> = { s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS };

/** Reads a user's duration. `name` is how that user spells the setting. */
export function cacheAgeMsOf(age: string | number | undefined, name: string): number {
  if (age === undefined) return USUAL_AGE_MS;
  const text = String(age).trim().toLowerCase();
  if (text === "0") return 0;
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?) ?([a-z])$/.exec(text) ?? [];
  if (!UNITS[unit])
    throw new Refusal(400, `${name} must be 0, or a number with s, m, h, d or w, such as 7d.`);
  return Number(count) * UNITS[unit];
}

const dayOf = (time: number): string => iso(time).slice(0, "2000-01-01".length);

function spoken(day: string): string {
  const named = (part: Intl.DateTimeFormatOptions): string =>
    new Date(day).toLocaleDateString("en-GB", { ...part, timeZone: "UTC" });
  return `${named({ weekday: "long" })}, ${named({ day: "numeric", month: "long" })}`;
}

function keyOf(link: string): string {
  const page = withoutFragment(link);
  return concealed(page) + link.slice(page.length);
}

/** What outside links answered in earlier checks, and what this one adds. A link is a URL, with or without a fragment. */
export class LinkCache {
  readonly file: string;
  readonly damaged: number[];

  readonly #ageMs: number;
  readonly #now = Date.now();
  /** As they were read. */
  readonly #lines: Map<string, CacheLine>;
  readonly #linesByPage: Map<string, CacheLine[]>;
  readonly #changes = new Map<string, CacheLine | undefined>();
  /** By the keys of the links that fail and are not yet known to be dead: what to say of them. */
  readonly #excuses = new Map<string, string>();

  static async open(file: string, ageMs: number): Promise<LinkCache> {
    return new LinkCache(file, ageMs, await openCache(file));
  }

  private constructor(file: string, ageMs: number, { lines, damaged }: CacheContent) {
    this.file = file;
    this.damaged = damaged;
    this.#ageMs = ageMs;
    this.#lines = lines;
    this.#linesByPage = groupBy([...lines.values()], ({ url }) => withoutFragment(url));
  }

  /** What a URL answered, if that still holds. Its page has only the anchors that were linked to. */
  recall(url: string): Trail | undefined {
    const key = concealed(url);
    const holding = this.#linesByPage.get(key)?.filter((line) => this.#holds(line, this.#ageMs)) ?? [];
    const page = holding.find((line) => line.url === key);
    const anchors = holding.filter((line) => line !== page).map((line) => line.url.slice(key.length + 1));
    return page && trailOf(url, page, anchors);
  }

  /** An anchor has no answer of its own. Gives the title that the link had, if it seems to have been taken over. */
  sawWorking(link: string, answer: CachedAnswer = { url: keyOf(link) }): string | undefined {
    const { url } = answer;
    const before = this.#lines.get(url);
    if (before && isTakenOver(before, answer)) {
      this.#changes.set(url, { ...before, failed: undefined, takenOver: true });
      return before.title;
    }
    // A check that asks every link again is no reason to give each a new date.
    if (before && this.#holds(before, this.#ageMs || USUAL_AGE_MS) && isSameAnswer(before, answer))
      return undefined;
    const isDated = this.#ageMs === 0 || this.#ageMs >= DATED_AGE_MS;
    this.#changes.set(url, { ...answer, worked: isDated ? dayOf(this.#now) : iso(this.#now) });
    return undefined;
  }

  /** A link that never worked gets no line, and so no patience. Without a network, the day does not count. */
  sawFailing(link: string, hasNetwork: boolean): void {
    const before = this.#lines.get(keyOf(link));
    if (!before) return;
    const { url, failed: days = [] } = before;
    const today = dayOf(this.#now);
    const { failures, state } = judgeLink(
      days.length,
      false,
      FAILING_DAYS,
      hasNetwork && !days.includes(today),
    );
    const failed = [...days, today].slice(0, Math.min(failures, FAILING_DAYS));
    if (failed.length > days.length) this.#changes.set(url, { ...before, failed });
    if (state !== "confirmed") this.#excuses.set(url, `failing since ${spoken(failed[0] ?? today)}`);
  }

  /** Makes a warning of the error at a link that used to work. */
  readonly excuse = (finding: Finding): Finding => {
    const excuse =
      finding.severity === "error" && this.#excuses.size > 0 && this.#excuses.get(keyOf(finding.url));
    return excuse ? { ...finding, severity: "warning", message: `${finding.message}, ${excuse}` } : finding;
  };

  /** Another check may share the file, so only what has been of no use to any for long is dropped. */
  dropAllBut(links: string[]): void {
    const linked = new Set(links.map(keyOf));
    for (const { url, worked, failed = [] } of this.#lines.values()) {
      const idleMs = this.#now - Date.parse(failed.at(-1) ?? worked);
      if (!linked.has(url) && idleMs > UNLINKED_MS + this.#ageMs) this.#changes.set(url, undefined);
    }
  }

  save(): Promise<void> {
    return updateCache(this.file, this.#changes);
  }

  /** An anchor expires with its page. A date in the future comes from a wrong clock, and would hold for too long. */
  #holds({ url, worked, failed, takenOver }: CacheLine, ageMs: number): boolean {
    const luck = (fingerprint(withoutFragment(url)) % 1000) / 1000;
    const passedMs = this.#now - Date.parse(worked);
    const lifeMs = ageMs * (SHORTEST_SHARE + (1 - SHORTEST_SHARE) * luck);
    return !failed?.length && !takenOver && passedMs >= 0 && passedMs < lifeMs;
  }
}
