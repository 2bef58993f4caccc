import { Command, CommanderError } from "commander";
import project from "../package.json" with { type: "json" };
import { Refusal } from "../worker/model/problem.ts";
import { fromArsDigita } from "./commands/walk/arsdigita.ts";
import { EXIT } from "./io/exit-codes.ts";
import { handleStreamErrors } from "./io/output.ts";
import { warn } from "./io/terminal.ts";

/** A run loads only the command that it names. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import("./commands/serve/command.ts")).serveCommand(),
  map: async () => (await import("./commands/map/command.ts")).mapCommand(),
  check: async () => (await import("./commands/check/command.ts")).checkCommand(),
  diff: async () => (await import("./commands/diff/command.ts")).diffCommand(),
  audit: async () => (await import("./commands/audit/command.ts")).auditCommand(),
  walk: async () => (await import("./commands/walk/command.ts")).walkCommand(),
  report: async () => (await import("./commands/report/command.ts")).reportCommand(),
  mcp: async () => (await import("./commands/mcp/command.ts")).mcpCommand(),
};

const EXAMPLES = `
Examples:
  sitelume example.com             list a site's broken links, in a plain format for scripts
  sitelume check dist              check a build folder, with file names and lines
  sitelume serve                   run the web app, which draws the map
  sitelume check --help            show a command's options`;

handleStreamErrors();
main(process.argv.slice(2)).catch((error) => {
  process.exitCode ??= exitCodeOf(error);
});

async function main(typed: string[]): Promise<void> {
  const program = new Command("sitelume")
    .description(project.description)
    .version(project.version)
    .addHelpText("after", EXAMPLES)
    .exitOverride();
  const all = Object.entries(COMMANDS);
  const named = all.filter(([name]) => name === typed[0]);
  for (const [, load] of named.length > 0 ? named : all)
    program.addCommand((await load()).copyInheritedSettings(program));
  const args =
    named.length > 0
      ? typed
      : (await import("./commands/check/command.ts")).expandShorthand(program, fromArsDigita(program, typed));
  await program.parseAsync(args, { from: "user" });
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  if (error instanceof Refusal) warn(error.message);
  else console.error(error);
  return error instanceof Refusal && error.problem.status === 400 ? EXIT.usage : EXIT.couldNotRun;
}
