import { isLanguageTag } from "../../model/language-tag.ts";
import type { Facts, Flaw } from "../../model/store/facts.ts";
import { tidy } from "../../model/text.ts";
import { lendsWords, namingFlaw, type References } from "./names.ts";
import { has, keyword, type Part } from "./outline.ts";
import { roleOf } from "./roles.ts";
import { startTag } from "./start-tag.ts";

const LEAST_ZOOM = 2;
const LONGEST_HEADING = 60;

/** `anchors` are all the page's ids, those past the end of a tree that was cut short included. */
export function flawsOf(parts: Part[], anchors: string[], type: string): Facts["flaws"] {
  const flaws: Facts["flaws"] = {};
  function note(flaw: Flaw, describe: () => string): void {
    const found = flaws[flaw];
    if (found) found[0]++;
    else flaws[flaw] = [1, describe()];
  }

  const byId = new Map<string, Part>();
  for (const part of parts) {
    const id = part.attributes.get("id");
    if (id && byId.has(id)) note("duplicate-id", () => startTag(part));
    else if (id) byId.set(id, part);
  }

  const references = referencesOf(parts, byId, new Set(anchors));
  let lastLevel = Infinity;
  for (const part of parts) {
    const unnamed = namingFlaw(part, references);
    if (unnamed) note(unnamed, () => startTag(part));
    if (forbidsZoom(part)) note("zoom", () => startTag(part));
    if (part.hidden) continue;
    if (has(part, "role") && !roleOf(part)) note("aria-role", () => startTag(part));
    const level = headingLevel(part);
    if (level > lastLevel + 1) note("heading-order", () => describeSkip(part, lastLevel, level));
    lastLevel = level || lastLevel;
  }

  const root = parts.find(({ tag }) => tag === "html");
  // Browsers heed xml:lang only in a page that is served as XML.
  const names = type === "application/xhtml+xml" ? ["xml:lang", "lang"] : ["lang"];
  const language = names.map((name) => root && keyword(root, name)).find(Boolean) ?? "";
  if (!isLanguageTag(language)) note("language", () => (root ? startTag(root) : "No html element"));
  return flaws;
}

function referencesOf(parts: Part[], byId: Map<string, Part>, anchors: Set<string>): References {
  const labels = parts.filter((part) => part.tag === "label" && has(part, "for") && lendsWords(part));
  return {
    labelled: new Set(labels.map(({ attributes }) => attributes.get("for") ?? "")),
    isWorded(id) {
      const target = byId.get(id);
      return target ? lendsWords(target) : anchors.has(id);
    },
  };
}

/** 0 for what is no heading. */
function headingLevel(part: Part): number {
  const native = /^h[1-6]$/.test(part.tag) ? Number(part.tag[1]) : 0;
  const role = roleOf(part) ?? (native ? "heading" : "");
  if (role !== "heading") return 0;
  const declared = Number.parseInt(keyword(part, "aria-level"), 10);
  return declared > 0 ? declared : native || 2;
}

function describeSkip({ element }: Part, from: number, to: number): string {
  return tidy(`h${to} after h${from}: ${element.textContent}`, LONGEST_HEADING);
}

function forbidsZoom(part: Part): boolean {
  if (part.tag !== "meta" || keyword(part, "name") !== "viewport") return false;
  const content = keyword(part, "content");
  const scale = /maximum-scale\s*=\s*([\d.]+)/.exec(content)?.[1];
  return /user-scalable\s*=\s*(no|0)(?![\w.])/.test(content) || Number(scale) < LEAST_ZOOM;
}
