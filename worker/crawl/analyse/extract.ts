import { tidy } from "../../model/text.ts";
import type { Analyser, PageSource } from "./analyser.ts";

const MOST_MATCHES = 1000;
const MOST_CHARACTERS = 20_000;

/** The text of a selector's matches, up to a total for each page. */
export function extractAnalyser(selector: string): Analyser {
  async function run({ dom }: PageSource): Promise<string[]> {
    const texts: string[] = [];
    let room = MOST_CHARACTERS;
    for (const element of (await dom()).querySelectorAll(selector).slice(0, MOST_MATCHES)) {
      if (room <= 1) break;
      const text = tidy(element.textContent ?? "", room);
      texts.push(text);
      room -= text.length;
    }
    return texts;
  }
  return { id: "extracted", stored: "inline", run };
}
