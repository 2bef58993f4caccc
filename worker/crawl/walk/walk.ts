import { Refusal } from "../../model/problem.ts";
import type { Hit } from "../../model/walk/schema.ts";
import { SYSTEM_CLOCK } from "../http/clock.ts";
import { logIn } from "../login/log-in.ts";
import type { Target } from "../options/target.ts";
import { assertNoLoginRedirect } from "../sources/login-wall.ts";
import { assertReached, withoutTls } from "../sources/open.ts";
import { withTarget } from "../sources/source.ts";
import { Session, type Setup } from "../visit/session.ts";
import { Brake } from "./brake.ts";
import { exitRule, LeftAlone } from "./exits.ts";
import { seeded } from "./random.ts";
import { type Exit, Route, startAt } from "./route.ts";
import { SESSION_DEFAULTS, type WalkOptions } from "./walk-options.ts";
import { type HitResult, type Shared, type Validator, Walker } from "./walker.ts";

/** The start page gets several tries, since it may be a page that fails only sometimes. */
const MOST_FAILED_STARTS = 3;

export interface WalkSetup extends Pick<Setup, "limits" | "transport" | "signal" | "clock"> {
  options: WalkOptions;
  validate?: Validator;
  /** Takes what the user should know, and the log cannot say. */
  warn?(message: string): void;
}

/** Walks a site and hands over each hit as it ends. Throws a Refusal if a login or the start page fails. */
export async function walk(target: Target, setup: WalkSetup, take: (hit: Hit) => void): Promise<void> {
  const { options, signal, validate, warn = () => {} } = setup;
  const leftAlone = new LeftAlone(options, target.url);
  const brake = new Brake(warn, () => stop());
  const walkers = walkersFor(target, setup, { options, validate, brake, leftAlone });
  const stop = (): void => {
    for (const { session } of walkers) session.interrupt("cancelled");
  };
  let seq = 0;
  const record = ({ logged, trail }: HitResult): void => {
    if (trail.ending.kind !== "halted") take({ seq: ++seq, ...logged });
  };

  signal?.addEventListener("abort", stop);
  try {
    // One after the other, so that a wrong password is tried once.
    for (const { session } of walkers) await logIn(session, target.url);
    const [first] = walkers;
    if (!first) return;
    const { start, hit } = await hitStart(first, target, options.hits, record);
    const robots = options.robots ? await first.session.robots(hit.trail.url) : undefined;
    const pauseMs = Math.max((options.think ?? 0) * 1000, robots?.delayMs ?? 0);
    const isInBounds = exitRule(start, options, robots);
    const allows = (exit: Exit): boolean => isInBounds(exit) && leftAlone.allows(exit);
    const left = options.hits - seq;

    const running = walkers.map(async (walker, index) => {
      const route = new Route(start, allows, walker.random);
      if (walker === first) route.arrive(route.next(), hit.trail.url, hit.exits);
      // Each walker has a fixed share of the hits, so that a seed repeats them whoever is fastest.
      // Their first pauses differ, so that they do not all send their requests at the same moment.
      const hits = Math.ceil((left - index) / walkers.length);
      const firstPauseMs = (pauseMs * (walkers.length - index)) / walkers.length;
      for (let made = 0; made < hits && !walker.session.interruption; made++) {
        if (pauseMs > 0) await walker.session.sleep(made === 0 ? firstPauseMs : pauseMs);
        const move = route.next();
        const result = await walker.hit(move, robots);
        record(result);
        route.arrive(move, result.trail.url, result.exits);
      }
    });
    await Promise.all(running);
    for (const note of leftAlone.notes()) warn(note);
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

function walkersFor(
  target: Target,
  { options, limits, transport, clock }: WalkSetup,
  shared: Shared,
): Walker[] {
  const seed = options.seed ?? Math.floor((clock ?? SYSTEM_CLOCK).random() * 2 ** 32);
  const setup: Setup = {
    limits,
    transport,
    clock,
    options: { ...SESSION_DEFAULTS, ...options },
    sampling: true,
  };
  return Array.from(
    { length: options.walkers },
    (_, index) => new Walker(new Session(withTarget(target, setup)), seeded(seed, index), shared),
  );
}

/**
 * Makes the first hit, which also tests whether the site is there: a separate test would be missing
 * from the log. Also gives the start with the scheme that the host speaks.
 */
async function hitStart(
  walker: Walker,
  target: Target,
  hits: number,
  record: (hit: HitResult) => void,
): Promise<{ start: string; hit: HitResult }> {
  let { url } = target;
  let hit = await walker.hit(startAt(url));
  const plain = withoutTls(target, hit.trail, walker.session.options);
  if (plain) [url, hit] = [plain, await walker.hit(startAt(plain))];

  const mayPass = ({ logged: { result_cd } }: HitResult): boolean =>
    (result_cd >= 500 || result_cd === 429) && !walker.session.interruption;
  for (let made = 1; made < Math.min(hits, MOST_FAILED_STARTS) && mayPass(hit); made++) {
    record(hit);
    hit = await walker.hit(startAt(url));
  }
  const { ending } = hit.trail;
  if (ending.kind === "skipped" && ["scope", "excluded", "action"].includes(ending.why)) {
    record(hit);
    throw new Refusal(
      502,
      `${url} redirects to ${hit.logged.redirect.split(";").at(-1)}, where the walk may not go.`,
    );
  }
  if (ending.kind !== "skipped") record(hit);
  await assertReached(walker.session, { ...hit.trail, url });
  assertNoLoginRedirect(walker.session, url, hit.trail);
  return { start: url, hit };
}
