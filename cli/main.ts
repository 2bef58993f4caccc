import { existsSync } from "node:fs";
import { Command, CommanderError } from "commander";
import project from "../package.json" with { type: "json" };
import { Refusal } from "../worker/model/problem.ts";
import { fromArsDigita } from "./commands/walk/arsdigita.ts";
import { EXIT } from "./io/exit-codes.ts";
import { handleStreamErrors } from "./io/output.ts";
import { warn } from "./io/terminal.ts";
import { DEFAULT_CONFIG } from "./options/credentials.ts";

/** A run loads only the commands that it needs. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import("./commands/serve/command.ts")).serveCommand(),
  map: async () => (await import("./commands/map/command.ts")).mapCommand(),
  check: async () => (await import("./commands/check/command.ts")).checkCommand(),
  fix: async () => (await import("./commands/fix/command.ts")).fixCommand(),
  diff: async () => (await import("./commands/diff/command.ts")).diffCommand(),
  redirects: async () => (await import("./commands/redirects/command.ts")).redirectsCommand(),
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
  const [first = ""] = typed;
  // A config file may have settings for any command.
  const hasConfig = existsSync(DEFAULT_CONFIG) || typed.some((arg) => arg.startsWith("--config"));
  const isAlone = Object.hasOwn(COMMANDS, first) && !hasConfig;
  for (const [name, load] of Object.entries(COMMANDS))
    if (name === first || !isAlone) program.addCommand((await load()).copyInheritedSettings(program));
  await program.parseAsync(expandShorthand(program, fromArsDigita(program, typed)), { from: "user" });
}

/** `sitelume URL` is `check` with other defaults. Any other word is left to be a command, or a typo of one. */
function expandShorthand(program: Command, args: string[]): string[] {
  const check = program.commands.find((command) => command.name() === "check");
  if (!check || !/^(?!-).*([.:]|%3a)/i.test(args[0] ?? "")) return args;
  check.setOptionValueWithSource("scope", "prefix", "implied");
  return ["check", "--format", "plain", ...args];
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  if (error instanceof Refusal) warn(error.message);
  else console.error(error);
  return error instanceof Refusal && error.problem.status === 400 ? EXIT.usage : EXIT.couldNotRun;
}
