import { append } from "../../lists.ts";
import type { Entry, Id, TrapKind } from "../../store/entry.ts";
import { hasSessionId } from "../../url/url-key.ts";
import type { Rule } from "../rule.ts";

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
export const trap: Rule = {
  id: "trap",
  category: "links",
  label: "Endless addresses",
  title: "Endless series of addresses",
  advice: "Keep crawlers out of these addresses in robots.txt.",
  plural: "endless series of addresses",
  byDefault: true,
  comparesPages: true,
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
