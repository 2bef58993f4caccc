import { parentPort } from "node:worker_threads";
import { HtmlValidate, StaticConfigLoader } from "html-validate/browser";

const ERROR = 2;

/** Only the rules of the HTML standard, and none about style. */
const validator = new HtmlValidate(
  new StaticConfigLoader({ root: true, extends: ["html-validate:standard"] }),
);

function flawIn(html: string): string | undefined {
  try {
    const messages = validator.validateStringSync(html).results.flatMap((result) => result.messages);
    const first = messages.find(({ severity }) => severity === ERROR);
    return first && `line ${first.line}: ${first.message}`;
  } catch (error) {
    return `html-validate could not read the page: ${(error as Error).message}`;
  }
}

parentPort?.on("message", (html: string) => parentPort?.postMessage(flawIn(html)));
