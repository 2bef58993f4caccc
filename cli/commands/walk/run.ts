import { createHash, randomInt } from "node:crypto";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Command } from "commander";
import { hasSecrets } from "../../../worker/crawl/options/access.ts";
import { parseTarget, type Target } from "../../../worker/crawl/options/target.ts";
import { walk } from "../../../worker/crawl/walk/walk.ts";
import { SESSION_DEFAULTS, WALK_OPTIONS, type WalkOptions } from "../../../worker/crawl/walk/walk-options.ts";
import type { Validator } from "../../../worker/crawl/walk/walker.ts";
import { printable } from "../../../worker/model/text.ts";
import { parseUrl } from "../../../worker/model/url/parse-url.ts";
import { describeDuration } from "../../../worker/model/walk/duration.ts";
import { isFailure } from "../../../worker/model/walk/hit.ts";
import type { Hit } from "../../../worker/model/walk/schema.ts";
import { showProgress, warn, wasInterrupted } from "../../io/terminal.ts";
import { optionsOf } from "../../options/flags.ts";
import { nodeSetup } from "../../sources/run.ts";
import { withSafestScheme } from "../../sources/scheme.ts";
import { addressOf, originOf } from "../../sources/target.ts";
import { LogFile } from "./log-file.ts";

const SEEDS = 1_000_000;

export async function runWalk(
  typed: string | undefined,
  output: string | undefined,
  command: Command,
): Promise<void> {
  const address = await addressOf(command, typed);
  const given = optionsOf(command, WALK_OPTIONS, originOf(address));
  const seeded = { ...given, seed: given.seed ?? randomInt(SEEDS) };
  const { target, options } = command.getOptionValue("arsDigita")
    ? await asArsDigita(address, seeded)
    : { target: parseTarget(address), options: seeded };
  const log = new LogFile(output);
  if (options.forms) warn("warning: --forms submits the site's forms, which changes its data.");

  const progress = progressOf(options, log.isOnTerminal);
  const validator = options.validate ? startValidator() : undefined;
  let isWhole = false;
  try {
    await walk(target, { ...nodeSetup(options), validate: validator?.validate, warn }, (hit) => {
      log.write(hit);
      progress.add(hit);
    });
    isWhole = !wasInterrupted();
  } finally {
    progress.end();
    if (!isWhole) log.abandon();
    await validator?.stop();
  }
  if (isWhole) log.finish();
}

/** ArsDigita's profiler spoke only http. So does `-profile`, but not with credentials to a host that speaks TLS. */
async function asArsDigita<Given extends WalkOptions>(
  address: string,
  options: Given,
): Promise<{ target: Target; options: Given }> {
  const given = parseTarget(address);
  const hasCredentials = given.auth !== undefined || hasSecrets({ ...SESSION_DEFAULTS, ...options });
  const withScheme = (): string | Promise<string> =>
    hasCredentials ? withSafestScheme(address) : `http://${address}`;
  const target = given.schemeGiven ? given : parseTarget(await withScheme());
  const login = parseUrl(options.loginUrl ?? "");
  if (login?.host !== new URL(target.url).host || !target.url.startsWith("https:"))
    return { target, options };
  login.protocol = "https:";
  return { target, options: { ...options, loginUrl: login.href } };
}

const REDRAW_MS = 100;

/** Shows a walk's progress and its summary on a terminal. No progress is drawn while the log itself is shown there. */
function progressOf(plan: { hits: number; seed: number }, logIsShown: boolean) {
  let [hits, errors, seconds, drawnAt] = [0, 0, 0, -Infinity];
  function describe(): string {
    const [made, planned, failed] = [hits, plan.hits, errors].map((count) => count.toLocaleString("en"));
    return `${made} of ${planned} hits, ${failed} failed, mean ${describeDuration(seconds / hits)}`;
  }
  return {
    add(hit: Hit): void {
      hits++;
      seconds += hit.dur;
      if (isFailure(hit)) errors++;
      if (logIsShown || performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      showProgress(`${describe()}  ${printable(hit.path)}`);
    },
    end(): void {
      showProgress("");
      if (process.stderr.isTTY && hits > 0) console.error(`${describe()}, seed ${plan.seed}`);
    },
  };
}

const MOST_REMEMBERED = 100_000;

/** html-validate in a thread of its own, where its seconds on a large page are added to no walker's hit. */
function startValidator(): { validate: Validator; stop(): Promise<unknown> } {
  const thread = new Worker(new URL("validator-thread.js", import.meta.url));
  const known = new Map<string, Promise<string | undefined>>();
  let last: Promise<string | undefined> = once(thread, "online").then(() => undefined);

  async function ask(html: string): Promise<string | undefined> {
    thread.postMessage(html);
    const [flaw] = await once(thread, "message");
    return flaw;
  }

  function validate(html: string): Promise<string | undefined> {
    const key = createHash("sha1").update(html).digest("base64");
    const remembered = known.get(key);
    if (remembered) return remembered;
    last = last.then(() => ask(html));
    if (known.size < MOST_REMEMBERED) known.set(key, last);
    return last;
  }

  return { validate, stop: () => thread.terminate() };
}
