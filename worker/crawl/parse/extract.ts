import { Refusal } from "../../model/problem.ts";
import { tidy } from "../../model/text.ts";
import { parseDom } from "./dom.ts";

const MOST_MATCHES = 1000;
const MOST_CHARACTERS = 20_000;

/** The text of a selector's matches, up to a total for each page. */
export async function extract(html: string, selector: string): Promise<string[]> {
  const texts: string[] = [];
  let room = MOST_CHARACTERS;
  for (const element of (await parseDom(html)).querySelectorAll(selector).slice(0, MOST_MATCHES)) {
    if (room <= 1) break;
    const text = tidy(element.textContent ?? "", room);
    texts.push(text);
    room -= text.length;
  }
  return texts;
}

export async function assertSelector(selector: string): Promise<void> {
  try {
    await extract("<html><p></p></html>", selector);
  } catch (error) {
    throw new Refusal(
      400,
      `"${selector}" is not a CSS selector that can be used (${(error as Error).message}).`,
    );
  }
}
