// What keeps a crawler from reading all of a page, or of a site.

import { append } from "../../lists.ts";
import {
  type Content,
  describeMissed,
  type Entry,
  type Id,
  isTruncated,
  lacksData,
  type TrapKind,
} from "../../store/entry.ts";
import { counted } from "../../text.ts";
import { hasSessionId } from "../../url/url-key.ts";
import type { RuleContext, RuleSpec } from "../rule.ts";

const CUT_OFF = "The page was cut off by a limit of size or time, so later links in it were not seen";

export const truncated: RuleSpec = {
  id: "truncated",
  label: "Page that was cut off",
  title: "Pages that were cut off",
  advice: "Make the page smaller or quicker, or crawl with a longer timeout.",
  plural: "pages that were cut off",
  find: () => (url) =>
    url.entry.node !== null && isTruncated(url.entry) && { entry: url.entry, message: CUT_OFF },
};

const UNSEEN = "The page is empty until its scripts run, so its links were not seen";

function messageFor({ rendered, noBrowser, missed: [cause] = [] }: Content): string {
  if (cause) return `The page was not read, since its ${describeMissed(cause)}`;
  if (rendered) return "The page is still empty after its scripts have run";
  return noBrowser ? `${UNSEEN}. ${noBrowser}` : UNSEEN;
}

function noteUnread({ learn, note }: RuleContext): void {
  let first: string | undefined;
  let count = 0;
  learn(({ entry, content: { scripted, missed: [cause] = [] } }) => {
    if (!scripted || !cause) return;
    count++;
    first ??= `${entry.url}, whose ${describeMissed(cause)}`;
  });
  note(() => {
    const which = count > 1 ? "The first is" : "It is";
    return first ? [`${counted(count, "page")} could not be read for lack of data. ${which} ${first}.`] : [];
  });
}

export const needsScripts: RuleSpec = {
  id: "needs-scripts",
  label: "Page that is empty without scripts",
  title: "Pages that are empty without scripts",
  advice:
    "Put the page’s links in its HTML, so that crawlers can follow them, or let its scripts get their data.",
  plural: "pages that need scripts",
  find(crawl) {
    noteUnread(crawl);
    return ({ entry, content }) =>
      content.scripted &&
      (lacksData(content) || !isTruncated(entry)) && { entry, message: messageFor(content) };
  },
};

export const scriptError: RuleSpec = {
  id: "script-error",
  label: "Script error",
  title: "Pages whose scripts throw errors",
  advice: "Open the page with the browser’s console showing, and mend the script.",
  plural: "pages with script errors",
  find:
    () =>
    ({ entry, content }) => {
      const [first, ...others] = content.scriptErrors ?? [];
      const more = others.length > 0 ? ` (and ${counted(others.length, "other error")})` : "";
      if (first === undefined) return undefined;
      // The pages that link to it have no part in this.
      return { entry, message: `Uncaught ${first}${more}`, places: [] };
    },
};

const NAMES: Record<TrapKind, string> = {
  calendar: "An endless calendar",
  facets: "Endless combinations of filters",
  sequence: "An endless series of numbered pages",
  repetition: "Paths that repeat themselves without end",
  growth: "A query that grows at each step",
  variants: "Variants of pages that are themselves copies or not to be indexed",
  length: "Addresses that grow without end",
};
/** Fewer variants than this cost a search engine nothing, and are only counted among what was left out. */
const LEAST_VARIANTS = 50;
const SESSION_IDS = "Addresses carry a session id: each page was visited under its first one only";

/** One finding for each kind of trap in each top folder, at the first URL that was left out. */
export const trap: RuleSpec = {
  id: "trap",
  label: "Endless addresses",
  title: "Endless series of addresses",
  advice: "Keep crawlers out of these addresses in robots.txt.",
  plural: "endless series of addresses",
  dependsOn: "pages",
  find({ learn }) {
    const leftOut = new Map<string, Id[]>();
    let firstWithSession: Id | undefined;
    learn(({ entry }) => {
      if (firstWithSession === undefined && entry.node !== null && hasSessionId(entry.url))
        firstWithSession = entry.id;
      if (trapAt(entry)) append(leftOut, groupOf(entry), entry.id);
    });
    return ({ entry }) => {
      if (entry.id === firstWithSession) return { entry, message: SESSION_IDS };
      const trap = trapAt(entry);
      const group = trap && leftOut.get(groupOf(entry));
      if (!trap || group?.[0] !== entry.id) return undefined;
      if (trap === "variants" && group.length < LEAST_VARIANTS) return undefined;
      const these =
        group.length === 1 ? "this address was" : `this address and ${group.length - 1} more were`;
      // The site has marked its variants as it should, so there is nothing that it must mend.
      const severity = trap === "variants" ? "info" : undefined;
      return { entry, severity, message: `${NAMES[trap]}: ${these} left out` };
    };
  },
};

function trapAt({ outcome }: Entry): TrapKind | undefined {
  return outcome.kind === "skipped" ? outcome.trap : undefined;
}

function groupOf(entry: Entry): string {
  if (trapAt(entry) === "variants") return "variants";
  return `${trapAt(entry)} ${entry.url.split(/[/?]/, 4).join("/")}`;
}
