import { hasSecrets, type Options } from "../../../worker/crawl/options/options.ts";
import type { ListedLink } from "../../../worker/crawl/sources/crawl-list.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import type { Checked } from "../../commands/check/report.ts";
import { readInput } from "../../io/input.ts";
import { baseOf } from "../folder/folder.ts";
import { nodeSetup } from "../run.ts";
import { checkList } from "./check-list.ts";
import { MOST_LIST_BYTES, readList } from "./read-list.ts";

export async function checkUrls(
  file: string,
  options: Options,
  typedBase?: string,
  column?: string,
): Promise<Checked> {
  const { base, scope: home } = typedBase ? baseOf(typedBase) : {};
  const { links, notes } = await readInput(file, MOST_LIST_BYTES, (text) => readList(text, base, column));
  const origin = base ? new URL(base).origin : onlyOrigin(links);
  if (!origin && hasSecrets(options)) {
    const advice = "Name the one that may have them with --base URL.";
    throw new Refusal(
      400,
      `Headers, cookies and logins go to one origin, and the list has several. ${advice}`,
    );
  }
  return { ...(await checkList(file, links, { ...nodeSetup(options), origin })), home, notes };
}

function onlyOrigin(links: ListedLink[]): string | undefined {
  const origins = new Set(links.filter(({ invalid }) => !invalid).map(({ url }) => new URL(url).origin));
  return origins.size === 1 ? [...origins][0] : undefined;
}
