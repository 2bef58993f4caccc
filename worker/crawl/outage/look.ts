import { type CrawlData, destinationOf } from "../../model/store/crawl-data.ts";
import type { Content, Failed, Outcome } from "../../model/store/entry.ts";
import { isLoginPage, isSamePage, type PageMarks } from "../../model/store/pages/likeness.ts";
import { describeStatus } from "../../model/store/verdict.ts";
import { withoutQuery } from "../../model/url/scope.ts";
import type { Trail } from "../visit/visit.ts";

/** A site that has locked its visitors out, or has lost its files, answers every address with one of these. */
const REFUSALS: ReadonlySet<number> = new Set([401, 403, 404, 410]);
/** A notice that is no page comes in one of these types, and is short. */
const NOTICE_TYPES: ReadonlySet<string> = new Set(["", "text/plain", "application/json"]);
const LONGEST_NOTICE_BYTES = 2000;

/** What an address gave, as far as is needed to tell whether another gives the same. A job stores one. */
export interface Look {
  /** The status of the last answer. */
  status: number;
  /** Where it redirected to, less the query, which often names the address that was asked for. */
  to?: string;
  page?: PageMarks;
  /** The type of a short answer that is no page. */
  notice?: string;
}

/** A page that worked, and can be asked for again. */
export interface Witness {
  url: string;
  look: Look;
}

/** Nothing for an answer that cannot stand in for a page, such as an image or a timeout. A crawl's own visit needs its `data`. */
export function lookOf(trail: Trail, data?: CrawlData): Look | undefined {
  const { url, ending, redirects } = trail;
  const known = ending.kind === "known" ? data?.find(url) : undefined;
  const last = data && known && destinationOf(data, known);
  const look = last ? lookAt(last.outcome, data.content(last.entry.id)) : lookAt(ending, trail.page?.content);
  const status = redirects.at(-1)?.redirect.status;
  if (status === undefined || ending.kind === "halted") return look;
  return { status, ...look, to: withoutQuery(last?.entry.url ?? url) };
}

export function lookAt(ending: Outcome | Trail["ending"], content: Content | undefined): Look | undefined {
  if (ending.kind !== "response") return undefined;
  const { status, type, bytes } = ending;
  if (status >= 300) return REFUSALS.has(status) ? { status } : undefined;
  if (content?.sketch !== undefined) {
    const { title, words, sketch, password } = content;
    return { status, page: { title, words, sketch, password } };
  }
  return NOTICE_TYPES.has(type) && (bytes ?? 0) <= LONGEST_NOTICE_BYTES
    ? { status, notice: type }
    : undefined;
}

export function isAlike(a: Look | undefined, b: Look | undefined): boolean {
  if (!a || !b) return false;
  if (a.page && b.page) return isSamePage(a.page, b.page);
  if (a.to !== undefined && a.to === b.to) return true;
  return isRefusal(a) ? a.status === b.status : a.notice !== undefined && a.notice === b.notice;
}

export function isRefusal({ status }: Look): boolean {
  return REFUSALS.has(status);
}

/** What a crawl records for an address that gave a stand-in. */
export function failureFor({ page, status }: Look): Failed {
  return { kind: "failure", cause: "stand-in", reason: isLoginPage(page) ? "login" : "shared", status };
}

/** As in "pages that worked now …". */
export function describeLook(look: Look): string {
  const { to, page, status } = look;
  if (isLoginPage(page)) return to ? `lead to the login page ${to}` : "ask for a password";
  if (to) return `redirect to ${to}`;
  if (isRefusal(look)) return `answer ${describeStatus(status)}`;
  if (!page) return "give one short answer that is no page";
  if (page.title) return `give one page, "${page.title}"`;
  return page.words ? "give one page without a title" : "give a blank page";
}
