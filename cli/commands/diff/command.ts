import { Command, Option } from "commander";
import { EXIT } from "../../io/exit-codes.ts";
import { outputTo } from "../../io/output.ts";
import { wantsColour } from "../../io/terminal.ts";
import { asMarkdown, asText } from "../../outline.ts";

const EXAMPLES = `
Examples:
  sitelume map example.com -o before.json
  sitelume map staging.example.com -o after.json
  sitelume diff before.json after.json

Exits with 1 if the new graph has an error that the old one had not.`;

interface DiffFlags {
  format: "text" | "markdown" | "json";
  output?: string;
  verbose?: boolean;
}

export function diffCommand(): Command {
  const format = new Option("-f, --format <format>", "what to write");
  return new Command("diff")
    .description("show what changed between two saved graphs")
    .argument("<old>", "the earlier graph, as JSON")
    .argument("<new>", "the later graph")
    .addOption(format.choices(["text", "markdown", "json"]).default("text"))
    .option("-o, --output <file>", "write to a file instead of stdout")
    .option("-v, --verbose", "list every change")
    .addHelpText("after", EXAMPLES)
    .action(runDiff);
}

async function runDiff(
  oldFile: string,
  newFile: string,
  { format, output, verbose }: DiffFlags,
): Promise<void> {
  const { diffFiles, outlineOfDiff } = await import("./diff-report.ts");
  const { changes, url } = await diffFiles(oldFile, newFile);
  const write = outputTo(output);
  const outline = outlineOfDiff(changes, url, verbose ?? false);
  if (format === "json") await write([`${JSON.stringify({ version: 1, ...changes })}\n`]);
  else await write(format === "markdown" ? asMarkdown(outline) : asText(outline, wantsColour(output)));
  if (changes.newFindings.some(({ severity }) => severity === "error")) process.exitCode = EXIT.faults;
}
