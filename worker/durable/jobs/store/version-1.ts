// Version 1 of a job's tables kept less of a page's faults, and had no artifacts. Its pages are converted
// as they are read, since SQL cannot rewrite a value that is stored in parts.

import { MATCHES } from "../../../model/searches/matches.ts";
import type { Content, PageDates } from "../../../model/store/entry.ts";
import type { Facts } from "../../../model/store/facts.ts";

type Occurrences = [count: number, first: string];

export interface StoredContent extends Content {
  facts?: Facts &
    PageDates &
    Pick<Content, "description" | "noindex"> & {
      flaws?: Record<string, Occurrences>;
      blocking?: Occurrences;
    };
  matches?: unknown[];
}

/** Version 1 knew only the first element at fault, and not its line. Its facts held what the parser now reads. */
export function upgraded(content: StoredContent): Content {
  if (!content.facts?.flaws) return content;
  const { flaws, blocking, description, noindex, modified, published, lastModified, ...facts } =
    content.facts;
  const faults = Object.entries({ ...flaws, ...(blocking && { blocking }) }).map(([rule, [count, text]]) => [
    rule,
    { count, places: [{ line: 0, text }] },
  ]);
  const dates = { modified, published, lastModified };
  return { ...content, description, noindex, dates, facts: { ...facts, faults: Object.fromEntries(faults) } };
}

/** Version 1 kept the matches of searches in the content itself. */
export function artifactIn({ matches }: StoredContent, name: string): string | undefined {
  return name === MATCHES && matches ? JSON.stringify(matches) : undefined;
}
