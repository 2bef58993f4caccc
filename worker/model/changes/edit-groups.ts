// A change to a template edits every page. Such edits are folded into one line, so that the others stand out.

import { isInTemplate } from "../content/template.ts";
import type { GraphNode } from "../graph/graph.ts";
import { whyNotIndexable } from "../graph/not-indexable.ts";
import { groupBy } from "../lists.ts";
import { counted } from "../text.ts";
import { afterHost } from "../url/scope.ts";
import { EDITED_FIELDS, type EditedField, type PageEdit } from "./edits.ts";

const NONE = "none";

export interface DescribedEdit {
  /** The page in the later graph. */
  page: GraphNode;
  change: string;
}

/** The edits of one field. */
export interface FieldEdits {
  /** Follows "pages", as in "3 pages with a changed title". */
  label: string;
  count: number;
  single: DescribedEdit[];
  shared: { change: string; edits: DescribedEdit[] }[];
}

type Describe = (edit: PageEdit) => string;

interface Wording {
  label: string;
  describe: Describe;
  /** What the edits of several pages may have in common, the most telling first. */
  patterns: Describe[];
}

const WORDINGS: Record<EditedField, Wording> = {
  indexable: {
    label: "with changed indexability",
    describe: fromTo(indexability),
    patterns: [fromTo(indexability)],
  },
  canonical: {
    label: "with a changed canonical",
    describe: fromTo(({ canonical = NONE }) => canonical),
    patterns: [fromTo(canonicalPattern), ...eitherEnd(canonicalPattern)],
  },
  title: textWording("title"),
  description: textWording("description"),
  h1: textWording("h1"),
  text: { label: "with changed text", describe: wordsGained, patterns: [wordsGained] },
};

/** The fields that were edited, the gravest first. */
export function groupEdits(edited: PageEdit[]): FieldEdits[] {
  return EDITED_FIELDS.flatMap((field) => {
    const edits = edited.filter(({ fields }) => fields.includes(field));
    return edits.length > 0 ? groupField(edits, WORDINGS[field]) : [];
  });
}

function groupField(edits: PageEdit[], { label, describe, patterns }: Wording): FieldEdits {
  const described = (edit: PageEdit): DescribedEdit => ({ page: edit.after, change: describe(edit) });
  const rest = new Set(edits);
  const shared: FieldEdits["shared"] = [];
  for (const pattern of patterns) {
    for (const [change, alike] of groupBy(rest, pattern)) {
      if (!isInTemplate(alike.length)) continue;
      shared.push({ change, edits: alike.map(described) });
      for (const edit of alike) rest.delete(edit);
    }
  }
  shared.sort((a, b) => b.edits.length - a.edits.length);
  return { label, count: edits.length, single: Array.from(rest, described), shared };
}

function fromTo(show: (page: GraphNode) => string): Describe {
  return ({ before, after }) => `${show(before)} → ${show(after)}`;
}

function eitherEnd(show: (page: GraphNode) => string): Describe[] {
  return [({ after }) => `now ${show(after)}`, ({ before }) => `was ${show(before)}`];
}

function textWording(field: "title" | "description" | "h1"): Wording {
  const show = (page: GraphNode): string => (page[field] ? `“${page[field]}”` : NONE);
  const replaced: Describe = ({ before, after }) => replacedWords(before[field] ?? "", after[field] ?? "");
  return {
    label: `with a changed ${field}`,
    describe: fromTo(show),
    patterns: [replaced, ...eitherEnd(show)],
  };
}

/** What is left of two texts without the words that both begin and end with. */
function replacedWords(before: string, after: string): string {
  const [old, now] = [before.match(/\S+/g) ?? [], after.match(/\S+/g) ?? []];
  while (old.length > 0 && old[0] === now[0]) for (const words of [old, now]) words.shift();
  while (old.length > 0 && old.at(-1) === now.at(-1)) for (const words of [old, now]) words.pop();
  const [lost, gained] = [old, now].map((words) => `“${words.join(" ")}”`);
  if (old.length === 0) return `${gained} added`;
  return now.length === 0 ? `${lost} removed` : `${lost} → ${gained}`;
}

function indexability(page: GraphNode): string {
  const why = whyNotIndexable(page);
  return why ? `not indexable (${why})` : "indexable";
}

function canonicalPattern({ url, canonical = NONE }: GraphNode): string {
  if (canonical === url) return "the page itself";
  const path = afterHost(url);
  return path !== "/" && canonical.endsWith(path) ? `${canonical.slice(0, -path.length)}/…` : canonical;
}

function wordsGained({ before, after }: PageEdit): string {
  if (before.segmented !== after.segmented) return "words that cannot be compared by their number";
  const gain = (after.words ?? 0) - (before.words ?? 0);
  if (gain === 0) return "as many words as before";
  return `${counted(Math.abs(gain), "word")} ${gain > 0 ? "more" : "fewer"}`;
}
