import { hasSecrets } from "../../../worker/crawl/options/access.ts";
import type { Options } from "../../../worker/crawl/options/options.ts";
import type { ListedLink } from "../../../worker/crawl/sources/list/source.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { readInput } from "../../io/input.ts";
import type { CommandSource } from "../command-source.ts";
import { baseOf } from "../folder/folder.ts";
import { fileSource } from "./file-source.ts";
import { MOST_LIST_BYTES, readList } from "./read-list.ts";

/** For `check --urls`. */
export async function urlsSource(
  file: string,
  options: Options,
  typedBase?: string,
  column?: string,
): Promise<CommandSource> {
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
  return { ...fileSource(file, links, origin), home, notes };
}

function onlyOrigin(links: ListedLink[]): string | undefined {
  const origins = new Set(links.filter(({ invalid }) => !invalid).map(({ url }) => new URL(url).origin));
  return origins.size === 1 ? [...origins][0] : undefined;
}
