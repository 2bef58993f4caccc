import { randomInt } from "node:crypto";
import type { Command } from "commander";
import { parseTarget } from "../../../worker/crawl/options/target.ts";
import { walk } from "../../../worker/crawl/walk/walk.ts";
import { WALK_OPTIONS } from "../../../worker/crawl/walk/walk-options.ts";
import { warn, wasInterrupted } from "../../io/terminal.ts";
import { optionsOf } from "../../options/flags.ts";
import { nodeSetup } from "../../sources/run.ts";
import { LogFile } from "./log-file.ts";
import { WalkProgress } from "./progress.ts";
import { startValidator } from "./validator.ts";

const SEEDS = 1_000_000;

export async function runWalk(address: string, output: string | undefined, command: Command): Promise<void> {
  const given = optionsOf(command, WALK_OPTIONS);
  const options = { ...given, seed: given.seed ?? randomInt(SEEDS) };
  const target = parseTarget(address);
  const log = new LogFile(output);
  if (options.forms) warn("warning: --forms submits the site's forms, which changes its data.");

  const progress = new WalkProgress(options, log.isOnTerminal);
  const validator = options.validate ? startValidator() : undefined;
  let isWhole = false;
  try {
    await walk(target, { ...nodeSetup(options), validate: validator?.validate }, (hit) => {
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
