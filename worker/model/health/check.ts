import type { Content, Entry, Link, Responded } from "../store/entry.ts";
import type { Facts, Occurrences } from "../store/facts.ts";
import type { Work } from "../work.ts";
import type { Scan } from "./scan.ts";

export type Threshold =
  "responseMs" | "pageKilobytes" | "blockingResources" | "clicks" | "pageAgeDays" | "siteAgeDays";

/** What is graded: a page that answered, or one URL of a list, which has only the link to itself. */
export interface Subject {
  entry: Entry;
  links: Link[];
  page?: Page;
}

export interface Page {
  entry: Entry;
  response: Responded;
  content: Content;
  facts: Facts;
  links: Link[];
}

/** A number of faults or a measure, in which less is better, and what a person needs to find it. */
export interface Observation {
  value: number;
  detail: string;
}

/** Gives nothing for a subject that the check says nothing about. */
export type Observer<Of> = (subject: Of) => Observation | undefined;

export interface Check {
  id: string;
  title: string;
  mend: string;
  /** What it costs when every page fails it as badly as can be. */
  points: number;
  /** The profile's highest value that passes. Without one, only 0 does. */
  threshold?: Threshold;
  /** How badly a page with this value fails, above 0 and up to 1. Without it, fully. */
  harm?: (value: number) => number;
  /** It judges the site, and is observed at the start page only. */
  siteWide?: true;
  /** Called once a scan, to learn what it must know across pages. */
  prepare(scan: Scan): Observer<Subject> | Work<Observer<Subject>>;
}

export const FINE: Observation = { value: 0, detail: "" };

/** Each further fault on a page counts for less, yet mending any one of them shows. */
export const diminishing = (count: number): number => count / (count + 1);

export function faultIf(detail: string | false | undefined): Observation {
  return detail ? { value: 1, detail } : FINE;
}

export function counted([value, first]: Occurrences = [0, ""]): Observation {
  return { value, detail: value > 1 ? `${first}, and ${value - 1} more` : first };
}

export function onPages(observe: Observer<Page>): Observer<Subject> {
  return ({ page }) => page && observe(page);
}
