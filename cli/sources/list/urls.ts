import { hasSecrets } from "../../../worker/crawl/options/access.ts";
import { URL_LIST, urlCells } from "../../../worker/crawl/sources/list/list-table.ts";
import type { ListedLink } from "../../../worker/crawl/sources/list/source.ts";
import { typedAddress } from "../../../worker/crawl/sources/list/typed-address.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { counted } from "../../../worker/model/text.ts";
import { readInput } from "../../io/input.ts";
import type { CommandSource } from "../command-source.ts";
import { baseOf } from "../folder/folder.ts";
import { fileSource, type ListOptions, withConfigured } from "./file-source.ts";

/** For `check --urls`. */
export async function urlsSource(
  file: string,
  options: ListOptions,
  typedBase?: string,
  column?: string,
): Promise<CommandSource> {
  const { base, scope: home } = typedBase ? baseOf(typedBase) : {};
  const { links, notes } = await readInput(file, MOST_LIST_BYTES, (text) => readList(text, base, column));
  const origins = base ? [new URL(base).origin] : originsOf(links);
  if (origins.length !== 1 && hasSecrets(options)) {
    const advice = "Name the one that may have them with --base URL.";
    throw new Refusal(
      400,
      `Headers, cookies and logins go to one origin, and the list has several. ${advice}`,
    );
  }
  const origin = origins.length === 1 ? origins[0] : origins.find((one) => options.configured?.isSite(one));
  const list = fileSource(file, links, origin);
  // If none of several origins is the configured site, asking for any of them tells the user so.
  const asked = origin ?? origins[0];
  return {
    ...list,
    prepare: (setup) => list.prepare(asked ? withConfigured(setup, asked) : setup),
    home,
    notes,
  };
}

/** Those with TLS come first. */
function originsOf(links: ListedLink[]): string[] {
  const origins = new Set(links.filter(({ invalid }) => !invalid).map(({ url }) => new URL(url).origin));
  return [...origins].sort().reverse();
}

const MOST_LIST_BYTES = 50_000_000;
const MOST_URLS = 500_000;

/** A list of URLs as people type or save it, and notes on what in it was left out. */
export function readList(
  text: string,
  base?: string,
  column?: string,
): { links: ListedLink[]; notes: string[] } {
  const cells = urlCells(text, URL_LIST, column, "--column").entries;
  if (cells.length > MOST_URLS)
    throw new Refusal(413, `A list may have at most ${counted(MOST_URLS, "URL")}.`);

  const links: ListedLink[] = [];
  const others: number[] = [];
  for (const { line, text: typed } of cells) {
    const address = typedAddress(typed, base);
    if (address) links.push({ ...address, kind: "listed", line, text: "" });
    else others.push(line);
  }
  if (links.length === 0) throw new Refusal(400, "The list holds no http or https URL.");
  const note = `${counted(others.length, "entry", "entries")} not checked: not http or https. See line ${others[0]}.`;
  return { links, notes: others.length > 0 ? [note] : [] };
}
