import { createInterface } from "node:readline";
import { printable } from "../../../worker/model/text.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { writtenText } from "../../tracing/linking-file.ts";
import type { Edit } from "./patched.ts";
import { type Choice, placeOfSpelling } from "./plan.ts";

/** Asks about each likely fix in turn. Enter leaves a link as it is, and after Ctrl-C the exit code says so. */
export async function askAbout(choices: Choice[]): Promise<Edit[]> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.once("SIGINT", () => {
    process.exitCode = EXIT.interrupted;
    terminal.close();
  });
  const answers = terminal[Symbol.asyncIterator]();
  terminal.setPrompt("Take which? A number, y for the first, Enter to leave it, q to leave the rest: ");
  async function answerAmong(known: string[]): Promise<string> {
    terminal.prompt();
    const { done, value } = await answers.next();
    const answer = done
      ? "q"
      : value
          .trim()
          .toLowerCase()
          .replace(/^(y)es$|^(n)o$/, "$1$2");
    return known.includes(answer) ? answer : answerAmong(known);
  }

  const accepted: Edit[] = [];
  for (const [at, { spelling, texts }] of choices.entries()) {
    const about = spelling.isMention || !spelling.text ? "" : ` “${spelling.text}”`;
    const lines = [
      `${placeOfSpelling(spelling)}${about} (${at + 1} of ${choices.length})`,
      `     ${writtenText(spelling)}`,
      ...texts.map((text, index) => `  ${index + 1}  ${text}`),
    ];
    console.error(`\n${lines.map(printable).join("\n")}`);
    const answer = await answerAmong(["", "n", "y", "q", ...texts.map((_, index) => `${index + 1}`)]);
    if (answer === "q") break;
    const text = texts[answer === "y" ? 0 : Number(answer) - 1];
    if (text !== undefined) accepted.push({ spelling, text });
  }
  terminal.close();
  return accepted;
}
