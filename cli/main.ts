#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import project from "../package.json" with { type: "json" };
import { Refusal } from "../worker/model/problem.ts";
import { mapCommand } from "./commands/map.ts";
import { serveCommand } from "./commands/serve.ts";
import { EXIT } from "./exit-codes.ts";
import { printable } from "./terminal.ts";

const COMMANDS = [serveCommand, mapCommand];

const program = new Command("sitelume")
  .description(project.description)
  .version(project.version)
  .exitOverride();
for (const command of COMMANDS) program.addCommand(command().copyInheritedSettings(program));

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode ??= exitCodeOf(error);
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  console.error(error instanceof Refusal ? `sitelume: ${printable(error.message)}` : error);
  return error instanceof Refusal && error.problem.status === 400 ? EXIT.usage : EXIT.couldNotRun;
}
