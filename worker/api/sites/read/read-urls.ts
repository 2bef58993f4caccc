// Reads pasted lists of URLs.

import { LONGEST_URL, type Target } from "../../../crawl/options/target.ts";
import { rowsOf } from "../../../crawl/sources/list/list-table.ts";
import { type TypedAddress, typedAddress } from "../../../crawl/sources/list/typed-address.ts";
import { urlCells } from "../../../crawl/sources/list/url-column.ts";
import { SITE_LIMITS, siteKey } from "../../../model/catalogue/site.ts";
import { assertUtf8, type CsvRecord } from "../../../model/csv/read.ts";
import { Refusal } from "../../../model/problem.ts";

/** The web addresses in a list, and the lines that hold something else. */
export function readUrls(
  rows: CsvRecord[],
  column?: string,
): { addresses: TypedAddress[]; skipped: number[] } {
  const addresses: TypedAddress[] = [];
  const skipped: number[] = [];
  for (const { line, text: typed } of urlCells(rows, column, "column=")) {
    assertUtf8(typed, line);
    const address = addressIn(typed);
    if (address && !address.invalid && address.url.length <= LONGEST_URL) addresses.push(address);
    else skipped.push(line);
  }
  return { addresses, skipped };
}

function addressIn(typed: string): TypedAddress | undefined {
  try {
    return typedAddress(typed, undefined);
  } catch (error) {
    // A bare path is refused, since there is no site to resolve it against.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** One target for each site that the addresses belong to. */
export function sitesAmong(addresses: TypedAddress[], by: "host" | "url"): Target[] {
  const targets = new Map<string, Target>();
  for (const address of addresses) {
    const { origin, pathname, search } = new URL(address.url);
    const url = by === "host" ? `${origin}/` : origin + pathname + search;
    const key = siteKey(url);
    if (!targets.has(key)) targets.set(key, { url, schemeGiven: !address.guessed });
  }
  return [...targets.values()];
}

/** The URLs that a list site watches. */
export function readWatchList(given: string | string[]): string[] {
  const { addresses, skipped } = readUrls(
    rowsIn(Array.isArray(given) ? ["url", ...given].join("\n") : given),
  );
  const [line] = skipped;
  if (line)
    throw new Refusal(
      400,
      `urls: entry ${Array.isArray(given) ? line - 1 : line} is not an http or https address.`,
    );
  const urls = new Set(addresses.map(({ url, fragment }) => (fragment ? `${url}#${fragment}` : url)));
  if (urls.size > SITE_LIMITS.listedUrls)
    throw new Refusal(
      413,
      `A site can watch ${SITE_LIMITS.listedUrls.toLocaleString("en")} URLs. Split the list.`,
    );
  return [...urls];
}

export function rowsIn(text: string, comment?: RegExp): CsvRecord[] {
  const tooLong = new Refusal(
    413,
    `A file may have ${SITE_LIMITS.rows.toLocaleString("en")} rows. Split it.`,
  );
  // Counted before parsing, which costs far more memory for each line.
  let lines = 0;
  for (const _ of text.matchAll(/[^\r\n]+/g)) if (++lines > SITE_LIMITS.rows + 1) throw tooLong;
  return rowsOf(text, comment);
}
