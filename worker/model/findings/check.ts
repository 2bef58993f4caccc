import type { Finding } from "../rules/finding.ts";
import type { CrawlIndex } from "../store/crawl-index.ts";
import type { Entry, Id, Link } from "../store/entry.ts";
import type { Work } from "../work.ts";

/** A finding before its referrers are gathered. */
export interface Fault extends Omit<Finding, "from"> {
  /** Links to this entry are its referrers, or those of them that `through` picks. */
  id: Id;
  through?: (link: Link, source: Entry) => boolean;
  /** Only links with this fragment are. */
  fragment?: string;
  /** The fault lies in the links, so with no referrer there is nothing to report. */
  inLinks?: true;
}

/** Between faults it gives nothing, wherever it could be paused: a large site may have none. */
export type Faults = Generator<Fault | undefined>;

export type Check = (survey: CrawlIndex) => Faults;

export function* eachFault(faults: Faults, take: (fault: Fault) => void): Work<void> {
  for (const fault of faults) {
    if (fault) take(fault);
    yield;
  }
}
