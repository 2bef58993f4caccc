import { type Command, Option } from "commander";
import type { z } from "zod";
import { type Options, optionsSchema, type Profile, parseOptions } from "../worker/crawl/options.ts";

export const flagOf = (name: string): string =>
  `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** Gives a command a flag for every crawl option. */
export function addCrawlFlags(command: Command, profile: Profile): Command {
  command.optionsGroup("Crawl options:");
  for (const [name, field] of Object.entries(optionsSchema(profile).shape))
    command.addOption(optionOf(name, field));
  return command;
}

function optionOf(name: string, field: z.ZodType): Option {
  const { value, description = "" } = field.meta() ?? {};
  const fallback: unknown = field.parse(undefined);
  if (fallback === true) return new Option(flagOf(name).replace("--", "--no-"), `do not ${description}`);
  const flags = `${flagOf(name)} <${value}>`;
  if (!Array.isArray(fallback)) {
    return new Option(flags, fallback === undefined ? description : `${description} (default: ${fallback})`);
  }
  return new Option(flags, `${description} (repeatable)`).argParser((next, all: string[] = []) => [
    ...all,
    next,
  ]);
}

/** The crawl options that were given as flags, validated and with the profile's defaults. */
export function crawlOptionsOf(command: Command, profile: Profile): Options {
  const schema = optionsSchema(profile);
  const given = Object.keys(schema.shape).filter((name) => command.getOptionValueSource(name) === "cli");
  return parseOptions(
    schema,
    Object.fromEntries(given.map((name) => [name, command.getOptionValue(name)])),
    flagOf,
  );
}
