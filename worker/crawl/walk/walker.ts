import type { FailureCause, SkipReason } from "../../model/store/entry.ts";
import { isPageType } from "../../model/store/page-types.ts";
import { describeOutcome, describeStatus } from "../../model/store/verdict.ts";
import { afterHost, hostOf } from "../../model/url/scope.ts";
import { isFailure, RESULT, timestampOf } from "../../model/walk/hit.ts";
import type { Hit } from "../../model/walk/schema.ts";
import { matchesAnyOnHost } from "../options/patterns.ts";
import type { Robots } from "../visit/robots.ts";
import { redactor } from "../visit/secrets.ts";
import type { Session } from "../visit/session.ts";
import { Trace } from "../visit/trace.ts";
import type { Trail, VisitPolicy } from "../visit/visit.ts";
import type { Brake } from "./brake.ts";
import { type LeftAlone, linksOf, submissionsOf } from "./exits.ts";
import type { Random } from "./random.ts";
import type { Exit, Move } from "./route.ts";
import { templateLeftoverIn } from "./template-leftovers.ts";
import type { WalkOptions } from "./walk-options.ts";

/** The first thing that is wrong with a page's HTML, if anything is. */
export type Validator = (html: string) => Promise<string | undefined>;

/** What all the walkers of a walk share. */
export interface Shared {
  options: WalkOptions;
  brake: Brake;
  leftAlone: LeftAlone;
  validate?: Validator;
}

export interface HitResult {
  /** The line of the log, which gets its number when it is written. */
  logged: Omit<Hit, "seq">;
  trail: Trail;
  exits: Exit[];
}

/** One simulated visitor, with a session of its own. It makes the request for a move and reports the result. */
export class Walker {
  readonly session: Session;
  readonly random: Random;
  readonly #shared: Shared;
  readonly #redact: (text: string) => string;

  constructor(session: Session, random: Random, shared: Shared) {
    this.session = session;
    this.random = random;
    this.#shared = shared;
    this.#redact = redactor(shared.options);
  }

  /** Without `robots`, the session reads robots.txt for itself, as it must for the first hit. */
  async hit(move: Move, robots?: Robots): Promise<HitResult> {
    const { session } = this;
    const { options, brake, leftAlone } = this.#shared;
    // The wait is over before the hit begins, so it is in none of the log's times.
    await brake.turn(session);
    const began = session.clock.now();
    const trace = new Trace(session.clock, move.from);
    const trail = await session.visit(move.url, {
      ...this.#policy(move, robots),
      form: move.form,
      wrap: trace.wrap,
    });
    brake.hear(trace.answer, began, session.clock.now());

    const logged: HitResult["logged"] = {
      path: this.#redact(afterHost(move.url)),
      form: this.#redact(move.form ?? ""),
      redirect: this.#redact(hopsOf(move, trail, trace)),
      prevpath: this.#redact(move.from ? afterHost(move.from) : ""),
      ...resultOf(trail, trace, session),
      html_valid: null,
      dur: Math.round(trace.ms * 10) / 10_000,
      timestamp: timestampOf(began),
    };
    if (!trail.page || !isPageType(trace.answer?.type ?? "") || isFailure(logged))
      return { logged, trail, exits: [] };

    const html = trace.text();
    const fault = await this.#faultIn(html);
    logged.html_valid = fault ? 0 : 1;
    if (fault) logged.result_msg += `; ${this.#redact(fault)}`;
    const forms = options.forms ? submissionsOf(html, trail.url, session.remap, this.random) : [];
    return { logged, trail, exits: [...linksOf(trail.page, session.remap, leftAlone), ...forms] };
  }

  /** Which redirects to follow. `include` applies only to links. */
  #policy({ url: first }: Move, robots?: Robots): VisitPolicy {
    const { options, leftAlone } = this.#shared;
    return {
      purpose: () => "page",
      obeysRobots: () => options.robots && !robots,
      stopAt(url) {
        if (hostOf(url) !== hostOf(first)) return { kind: "skipped", why: "scope" };
        if (robots?.obstacle(url)?.kind === "skipped") return { kind: "skipped", why: "robots" };
        if (matchesAnyOnHost(options.exclude, new URL(first).origin)(url))
          return { kind: "skipped", why: "excluded" };
        return leftAlone.stopsRedirect(first, url) ? { kind: "skipped", why: "action" } : undefined;
      },
    };
  }

  async #faultIn(html: string): Promise<string | undefined> {
    const leftover = templateLeftoverIn(html);
    return leftover ? `template debris: ${leftover}` : this.#shared.validate?.(html);
  }
}

/** The redirects, joined by semicolons. A semicolon inside an address is therefore escaped. */
function hopsOf(move: Move, trail: Trail, trace: Trace): string {
  const urls = trace.hops.slice(1).map(({ url }) => url);
  if (trail.url !== (urls.at(-1) ?? move.url)) urls.push(trail.url);
  const written = urls.map((url) => (hostOf(url) === hostOf(move.url) ? afterHost(url) : url));
  return written.map((hop) => hop.replaceAll(";", "%3B")).join(";");
}

type Result = Pick<Hit, "result_cd" | "result_msg">;

/** Any other failure counts as no connection. */
const CODES: Partial<Record<FailureCause, number>> = {
  "invalid-url": RESULT.badLocation,
  timeout: RESULT.timeout,
  "no-location": RESULT.noLocation,
  "bad-location": RESULT.badLocation,
  "redirect-loop": RESULT.badLocation,
};

const NOT_FOLLOWED: Partial<Record<SkipReason, string>> = {
  robots: "robots.txt forbids it",
  excluded: "a pattern excludes it",
  action: "it would log out or act",
};

/** Timers may fire this much before the clock says they are due. */
const TIMER_SLACK_MS = 5;

/** How a visit ended, in the log's codes. */
function resultOf({ ending }: Trail, trace: Trace, { options, limits }: Session): Result {
  if (ending.kind === "failure")
    return { result_cd: CODES[ending.cause] ?? RESULT.noConnection, result_msg: describeOutcome(ending) };
  const { status = RESULT.noConnection, ms = 0, bytes } = trace.answer ?? {};
  if (ending.kind === "skipped") {
    if (ending.why === "scope")
      return { result_cd: RESULT.otherHost, result_msg: "A redirect to another host" };
    const why = NOT_FOLLOWED[ending.why] ?? "it leads to a private address";
    return { result_cd: status, result_msg: `A redirect that was not followed, since ${why}` };
  }
  // A crawl makes use of a page that was cut off, but a walk logs it as failed, unless our own size limit cut it.
  if (trace.cutOff && (bytes ?? 0) < limits.bodyBytes) {
    return ms >= options.timeout * 1000 - TIMER_SLACK_MS
      ? { result_cd: RESULT.timeout, result_msg: "The page did not end in time" }
      : { result_cd: RESULT.connectionLost, result_msg: "The connection was lost before the page ended" };
  }
  return { result_cd: status, result_msg: describeStatus(status).replace(`${status} `, "") };
}
