import { randomInt } from "node:crypto";
import { Command } from "commander";
import { parseTarget } from "../../worker/crawl/target.ts";
import { walk } from "../../worker/crawl/walk/walk.ts";
import { WALK_OPTIONS } from "../../worker/crawl/walk/walk-options.ts";
import { addConfigFlags, addFlags, optionsOf } from "../flags.ts";
import { nodeSetup } from "../run-crawl.ts";
import { warn } from "../terminal.ts";
import { LogFile } from "../walk/log-file.ts";
import { WalkProgress } from "../walk/progress.ts";
import { startValidator } from "../walk/validator.ts";

const SEEDS = 1_000_000;

const EXAMPLES = `
Examples:
  sitelume walk example.com --hits 5000 -o walk.log
  sitelume walk example.com --walkers 8 --think 2 --exclude '^/admin' -o walk.log
  SITELUME_LOGIN_PASSWORD=... sitelume walk example.com --login-form /login --login-user ann
  sitelume -profile HOST PATH COUNT OUTFILE [-acs EMAIL PASSWORD | -generic URL] [REGEX]`;

export function walkCommand(): Command {
  const command = new Command("walk")
    .description("wander through a site as visitors do, and log how long each hit takes")
    .argument("<target>", "the address to start from")
    .option("-o, --output <file>", "write the log to a file instead of stdout")
    .addHelpText("after", EXAMPLES);
  return addConfigFlags(addFlags(command, WALK_OPTIONS, "Walk options:")).action(run);
}

async function run(address: string, { output }: { output?: string }, command: Command): Promise<void> {
  const given = optionsOf(command, WALK_OPTIONS);
  const options = { ...given, seed: given.seed ?? randomInt(SEEDS) };
  const target = parseTarget(address);
  const log = new LogFile(output);
  if (options.forms) warn("warning: --forms submits the site's forms, which changes its data.");

  const progress = new WalkProgress(options, log.isOnTerminal);
  const validator = options.validate ? startValidator() : undefined;
  try {
    await walk(target, { ...nodeSetup(options), validate: validator?.validate }, (sample) => {
      log.write(sample);
      progress.add(sample);
    });
  } finally {
    progress.end();
    log.close();
    await validator?.stop();
  }
}
