import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import type { z } from "zod";
import { LOGIN_OPTIONS } from "../../worker/crawl/options/login-options.ts";
import { type OptionLimits, optionsSchema, parseOptions } from "../../worker/crawl/options/options.ts";
import { flagOf } from "../../worker/model/flaws.ts";
import { DEFAULT_CONFIG, withCredentialsFor } from "./credentials.ts";

/** For the commands that take a folder. */
export const baseOption = (): Option =>
  new Option("--base <url>", "the address that a folder is published at (default: http://localhost/)");

/** What a crawl on the user's own machine may be given, and no server takes. */
export interface LocalOptions {
  pageCache?: string;
}

/** Gives a command a flag for every crawl option, and a config file for all of its flags. */
export function addCrawlFlags(command: Command, limits: OptionLimits): Command {
  const heading = "Crawl options:";
  const pageCache = new Option(
    "--page-cache <dir>",
    "keep pages in a folder, so that a second run reads only what changed",
  );
  return addConfigFlags(
    addFlags(command, optionsSchema(limits), heading).addOption(pageCache.helpGroup(heading)),
  );
}

export function addFlags(command: Command, schema: z.ZodObject, heading: string): Command {
  for (const [name, field] of Object.entries(schema.shape))
    command.addOption(optionOf(name, field).helpGroup(name in LOGIN_OPTIONS ? "Login options:" : heading));
  return command;
}

export function addConfigFlags(command: Command): Command {
  return command
    .option("--config <file>", `read options from a TOML or JSON file (default: ${DEFAULT_CONFIG})`)
    .option("--no-config", `do not read ${DEFAULT_CONFIG}`)
    .hook("preAction", readConfig);
}

async function readConfig(command: Command): Promise<void> {
  const file = configFileOf(command);
  if (file) await (await import("./config.ts")).applyConfig(command, file);
}

function configFileOf(command: Command): string | false {
  return command.getOptionValue("config") ?? (existsSync(DEFAULT_CONFIG) && DEFAULT_CONFIG);
}

function optionOf(name: string, field: z.ZodType): Option {
  const { value, repeatable, description = "" } = field.meta() ?? {};
  const fallback: unknown = field.parse(undefined);
  if (fallback === true) return new Option(flagOf(name).replace("--", "--no-"), `do not ${description}`);
  if (value === undefined) return new Option(flagOf(name), description);
  const flags = `${flagOf(name)} <${value}>`;
  if (!Array.isArray(fallback) && !repeatable) {
    return new Option(flags, fallback === undefined ? description : `${description} (default: ${fallback})`);
  }
  return repeatableOption(flags, description);
}

export function repeatableOption(flags: string, description: string): Option {
  const collect = (next: string, all: string[] = []): string[] => [...all, next];
  return new Option(flags, `${description} (repeatable)`).argParser(collect);
}

/** The options from flags and the config file, validated and with their defaults. `origin` is to get their credentials. */
export function optionsOf<Schema extends z.ZodObject>(
  command: Command,
  schema: Schema,
  origin?: string,
): z.output<Schema> & LocalOptions {
  const sourceOf = (name: string): string => command.getOptionValueSource(name) ?? "default";
  const given = Object.keys(schema.shape).filter((name) => sourceOf(name) !== "default");
  const values = Object.fromEntries(given.map((name) => [name, command.getOptionValue(name)]));
  const options = parseOptions(
    schema,
    "loginUrl" in schema.shape ? withCredentialsFor(origin, values, command) : values,
    (name) =>
      sourceOf(name) === "config" ? `${configFileOf(command)}: ${flagOf(name).slice(2)}` : flagOf(name),
  );
  const { pageCache }: LocalOptions = command.opts();
  return { ...options, ...(pageCache && { pageCache }) };
}

/** The names of the options that were given as flags, and not by a config file or a default. */
export function typedOptions(command: Command): string[] {
  return Object.keys(command.opts()).filter((name) => command.getOptionValueSource(name) === "cli");
}

/** `--format`, whose default is the first of its choices, and `--output`. */
export function addOutputFlags(
  command: Command,
  formats: readonly string[],
  output = new Option("-o, --output <file>", "write to a file instead of stdout"),
): Command {
  return command
    .addOption(new Option("-f, --format <format>", "what to write").choices(formats).default(formats[0]))
    .addOption(output);
}

export const failOnOption = (): Option =>
  new Option("--fail-on <severity>", "the least severity that exits with 1")
    .choices(["error", "warning"])
    .default("error");

/** The flags that `spelling.ts` reads. */
export function addSpellingFlags(command: Command): Command {
  return command
    .optionsGroup("Spelling:")
    .addOption(repeatableOption("--dictionary <file>", "a Hunspell dictionary, as de_DE.dic or de=FILE"))
    .addOption(repeatableOption("--words <file>", "a list of the site's own words, one a line"));
}
