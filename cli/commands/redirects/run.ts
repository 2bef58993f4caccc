import { join } from "node:path";
import type { Command } from "commander";
import { SECRET_OPTIONS, withoutCredentials } from "../../../worker/crawl/options/access.ts";
import { FULL_CRAWL, type Options, optionsSchema } from "../../../worker/crawl/options/options.ts";
import { MAX_GRAPH_BYTES, readGraph } from "../../../worker/model/graph/read-graph.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { REDIRECT_FORMATS } from "../../../worker/model/reports/redirects/formats.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { noteUse } from "../../io/file-uses.ts";
import { nameOfInput, readInput } from "../../io/input.ts";
import { outputTo } from "../../io/output.ts";
import { painterFor, warn } from "../../io/terminal.ts";
import { isConfiguredSite } from "../../options/credentials.ts";
import { optionsOf, typedOptions } from "../../options/flags.ts";
import type { StaticHost } from "../../options/static-host.ts";
import { kindOnDisk } from "../../sources/folder/file-names.ts";
import { folderAt } from "../../sources/folder/folder.ts";
import { planFor } from "../../sources/migration/plan.ts";
import { baseOfSite, crawlSite, type Site } from "../../sources/migration/site.ts";
import { isSavedGraph } from "../../sources/saved/is-saved-graph.ts";
import { targetOf } from "../../sources/target.ts";

interface RedirectsFlags {
  format: keyof typeof REDIRECT_FORMATS;
  output?: string;
  verbose?: boolean;
  base?: string;
  oldBase?: string;
  staticHost?: StaticHost;
}

interface Target {
  kind: "graph" | "folder" | "address";
  target: string;
  origin?: string;
}

export async function runRedirects(command: Command, typedOld: string, typedNew: string): Promise<void> {
  const { format, output, verbose = false } = command.opts<RedirectsFlags>();
  const targets = [await targetNamed(command, typedOld), await targetNamed(command, typedNew)] as const;
  const write = outputTo(output);
  const [old, now] = await openBoth(command, ...targets);
  const plan = await planFor(old, now);
  await write(REDIRECT_FORMATS[format](plan, { verbose, paint: painterFor(output), warn }));
  if (!plan.wasDown) return;
  warn(`${typedNew} does not show the site, which was down or gave a stand-in such as a maintenance page.`);
  process.exitCode ??= EXIT.couldNotRun;
}

async function targetNamed(command: Command, typed: string): Promise<Target> {
  const found = await targetOf(command, typed);
  // The output holds only the rules that are missing, so it must not replace those that there are.
  const rules = join(typed, "_redirects");
  if (kindOnDisk(rules) === "file") noteUse(rules, "input");
  return { ...found, kind: isSavedGraph(typed) ? "graph" : kindOnDisk(typed) ? "folder" : "address" };
}

/** A folder that is given no base lies where the other site does, so that one is read first. */
async function openBoth(command: Command, old: Target, now: Target): Promise<[Site, Site]> {
  const { base, oldBase = base, staticHost } = command.opts<RedirectsFlags>();
  const [oldOptions, newOptions] = optionsFor(command, old, now);
  function open({ kind, target }: Target, options: Options, at?: string): Promise<Site> {
    if (process.exitCode === EXIT.interrupted)
      throw new Refusal(500, `The run was interrupted before ${target} was read, so nothing is written.`);
    return kind === "graph"
      ? readSite(target)
      : crawlSite(folderAt(target, at, staticHost) ?? target, options);
  }

  if (old.kind === "folder" && now.kind !== "folder") {
    const newSite = await open(now, newOptions);
    return [await open(old, oldOptions, oldBase ?? baseOfSite(newSite)), newSite];
  }
  const oldSite = await open(old, oldOptions, oldBase);
  return [oldSite, await open(now, newOptions, base ?? baseOfSite(oldSite))];
}

/** Credentials go to one origin: the new site's if it has one, unless the config file says that they are the old site's. */
function optionsFor(command: Command, old: Target, now: Target): [Options, Options] {
  function optionsAt({ kind, origin }: Target): Options {
    const options = optionsOf(command, optionsSchema(FULL_CRAWL), kind === "address" ? origin : undefined);
    return kind === "address" ? options : withoutCredentials(options);
  }
  const areTyped = typedOptions(command).some((name) => SECRET_OPTIONS.some((secret) => secret === name));
  const areForOld =
    now.kind !== "address" ||
    now.origin === old.origin ||
    (!areTyped && isConfiguredSite(command, old.origin ?? ""));
  return [areForOld ? optionsAt(old) : withoutCredentials(optionsAt(old)), optionsAt(now)];
}

async function readSite(file: string): Promise<Site> {
  const { graph, nodes } = await readInput(file, MAX_GRAPH_BYTES, readGraph);
  if (!graph.scope || nodes.length === 0)
    throw new Refusal(400, `${nameOfInput(file)} holds no pages. Save the site with sitelume map.`);
  return { graph: { graph, nodes } };
}
