import { Refusal } from "../../model/problem.ts";
import type { Sample } from "../../model/walk/sample.ts";
import { sessionFor } from "../crawl-site.ts";
import { SYSTEM_CLOCK } from "../http/clock.ts";
import { logIn } from "../login/log-in.ts";
import { assertReached, withoutTls } from "../open.ts";
import type { Setup } from "../session.ts";
import type { Target } from "../target.ts";
import { exitRule } from "./exits.ts";
import { seeded } from "./random.ts";
import { Route } from "./route.ts";
import { SESSION_DEFAULTS, type WalkOptions } from "./walk-options.ts";
import { type Hit, type Validator, Walker } from "./walker.ts";

/** The start page may be one of those that fail only sometimes. */
const MOST_FAILED_STARTS = 3;

export interface WalkSetup extends Pick<Setup, "limits" | "transport" | "signal" | "clock"> {
  options: WalkOptions;
  validate?: Validator;
}

/** Walks a site and hands over each hit as it ends. Throws a Refusal if a login or the start page fails. */
export async function walk(target: Target, setup: WalkSetup, take: (sample: Sample) => void): Promise<void> {
  const { options, signal } = setup;
  const walkers = walkersFor(target, setup);
  const stop = (): void => {
    for (const { session } of walkers) session.interrupt("cancelled");
  };
  let seq = 0;
  const record = ({ sample, trail }: Hit): void => {
    if (trail.ending.kind !== "halted") take({ seq: ++seq, ...sample });
  };

  signal?.addEventListener("abort", stop);
  try {
    // One after the other, so that a wrong password is tried once.
    for (const { session } of walkers) await logIn(session, target.url);
    const [first] = walkers;
    if (!first) return;
    const opening = await open(first, target, options.hits, record);
    // Each walker has its own share, so that with a seed each repeats its own hits.
    const shareOf = (index: number): number => Math.ceil((options.hits - seq - index) / walkers.length);
    await Promise.all(
      walkers.map((walker, index) => wander(walker, opening, shareOf(index), options, record, index)),
    );
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

function walkersFor(target: Target, { options, validate, signal, ...surroundings }: WalkSetup): Walker[] {
  const seed = options.seed ?? Math.floor((surroundings.clock ?? SYSTEM_CLOCK).random() * 2 ** 32);
  const setup: Setup = { ...surroundings, options: { ...SESSION_DEFAULTS, ...options }, sampling: true };
  return Array.from(
    { length: options.walkers },
    (_, index) => new Walker(sessionFor(target, setup), options, seeded(seed, index), validate),
  );
}

interface Opening {
  /** The start, with the scheme that the host speaks. */
  url: string;
  hit: Hit;
}

/** The first hit is also the test of whether there is a site, so that no request goes unlogged. */
async function open(
  walker: Walker,
  target: Target,
  hits: number,
  record: (hit: Hit) => void,
): Promise<Opening> {
  let { url } = target;
  let hit = await walker.hit({ url, run: 0 });
  const plain = withoutTls(target, hit.trail, walker.session.options);
  if (plain) [url, hit] = [plain, await walker.hit({ url: plain, run: 0 })];

  for (let made = 1; made < Math.min(hits, MOST_FAILED_STARTS) && hit.sample.result_cd >= 500; made++) {
    record(hit);
    hit = await walker.hit({ url, run: 0 });
  }
  const { ending } = hit.trail;
  if (ending.kind === "skipped" && (ending.why === "scope" || ending.why === "excluded")) {
    record(hit);
    throw new Refusal(
      502,
      `${url} redirects to ${hit.sample.redirect.split(";").at(-1)}, where the walk may not go.`,
    );
  }
  if (ending.kind !== "skipped") record(hit);
  await assertReached(walker.session, { ...hit.trail, url });
  return { url, hit };
}

async function wander(
  walker: Walker,
  opening: Opening,
  hits: number,
  options: WalkOptions,
  record: (hit: Hit) => void,
  index: number,
): Promise<void> {
  const { session } = walker;
  const robots = options.robots ? await session.robots(opening.hit.trail.url) : undefined;
  const route = new Route(opening.url, exitRule(opening.url, options, robots), walker.random);
  const pauseMs = Math.max((options.think ?? 0) * 1000, robots?.delayMs ?? 0);
  if (index === 0) route.arrive(route.next(), opening.hit.trail.url, opening.hit.exits);

  for (let made = 0; made < hits && !session.interruption; made++) {
    // The others set off one by one during the first pause, so that they do not march in step.
    if (pauseMs > 0)
      await session.sleep(made === 0 && index > 0 ? (pauseMs * index) / options.walkers : pauseMs);
    const move = route.next();
    const hit = await walker.hit(move);
    record(hit);
    route.arrive(move, hit.trail.url, hit.exits);
  }
}
