// Which links to rewrite, and how.

import { posix } from "node:path";
import type { GraphView } from "../../../worker/model/graph/graph.ts";
import { groupBy, remembering } from "../../../worker/model/lists.ts";
import { placeOf } from "../../../worker/model/reports/places.ts";
import type { Finding, Referrer } from "../../../worker/model/rules/finding.ts";
import { isAboutPage } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import { namesHost, partsOf } from "../../../worker/model/url/href.ts";
import { percentDecoded } from "../../../worker/model/url/parse-url.ts";
import { readableUrl } from "../../../worker/model/url/readable-url.ts";
import { isInScope, type Scope } from "../../../worker/model/url/scope.ts";
import { isHtmlFile, isMarkdownFile, kindOnDisk } from "../../sources/folder/file-names.ts";
import { hasText } from "../../tracing/fit.ts";
import { LinkingFile, type Spelling, writtenText } from "../../tracing/linking-file.ts";
import { lastNameIn, namesIn, pathOf, sharedEnd } from "../../tracing/names.ts";
import { pathNamedBy } from "../../tracing/source-files.ts";
import type { Tracer } from "../../tracing/tracer.ts";
import { type Edit, patched } from "./patched.ts";
import { isRealMove } from "./real-move.ts";
import { respell } from "./respell.ts";

/** A link that may mean any of these, best first. */
export interface Choice {
  spelling: Spelling;
  texts: string[];
}

export interface LeftLink {
  place: string;
  href: string;
  why: string;
  /** It works, as a link that redirects does. */
  isHarmless?: boolean;
}

export interface Plan {
  sure: Edit[];
  likely: Choice[];
  left: LeftLink[];
}

export interface PlanSettings {
  tracer?: Tracer;
  /** Also follow the permanent redirects of links to other sites. */
  redirects?: boolean;
  mayEdit(path: string): boolean;
}

/** What one finding would have a link say, on one of the pages that show it. */
interface Proposal extends Choice {
  finding: Finding;
  page: string;
}

const WHY = {
  noTarget: "nothing is known to take its place",
  template: "no source was found to write it, so look in a template, or build again",
  unplaced: "it is not written in a link or an attribute of Markdown or HTML",
  ambiguous: "it cannot be told from other text in its file",
  style: "its new address cannot be written in the same style",
  unlike: "the site shows another address for it, as after an edit that is not built yet",
  shared: "it means different things on the pages that show it",
  outside: "its file lies behind a symbolic link",
  encoding: "its file's encoding does not let it be changed alone",
};

const REDIRECT_RULES = ["moved", "redirect-chain"];

export function planFixes(view: GraphView, settings: PlanSettings): Plan {
  const { tracer } = settings;
  const linksIn = remembering((path) => groupBy(new LinkingFile(path).links, ({ href }) => href.trim()));
  const proposals: Proposal[] = [];
  const left: LeftLink[] = [];

  function spellingsOf(referrer: Referrer): Spelling[] {
    const { file, href } = referrer;
    if (tracer) return tracer.spellingsOf(referrer);
    if (!file || !href || !(isHtmlFile(file) || isMarkdownFile(file))) return [];
    // Links that are written alike in one file mean the same.
    return linksIn(file).get(href) ?? [];
  }

  const isRepeat = (spelling: Spelling, referrer: Referrer): boolean =>
    tracer ? isQuoted(spelling, referrer, tracer) : isServedElsewhere(spelling, referrer, view.header.scope);

  for (const finding of wantedFindings(view, settings)) {
    const targets = finding.fix ? [finding.fix] : (finding.suggestions ?? []);
    const unplaced: Referrer[] = [];
    const leave = leaverFor(finding);
    const seen = new Map<Spelling[], string>();
    for (const referrer of finding.from) {
      const spellings = spellingsOf(referrer);
      if (spellings.length === 0) unplaced.push(referrer);
      if (seen.get(spellings) === referrer.url) continue;
      seen.set(spellings, referrer.url);
      for (const spelling of spellings) {
        const texts = targets.flatMap((to) => textFor(spelling, finding, referrer, to, tracer) ?? []);
        const isUnlike = spelling.isRewritten || texts.includes(writtenText(spelling));
        if (targets.length === 0) left.push(leave(spelling, WHY.noTarget));
        else if (isAmbiguous(spelling, spellings, referrer)) left.push(leave(spelling, WHY.ambiguous));
        else if (isRepeat(spelling, referrer)) left.push(leave(spelling, WHY.shared));
        else if (isUnlike) left.push(leave(spelling, tracer ? WHY.unlike : WHY.style));
        else if (texts.length === 0) left.push(leave(spelling, WHY.style));
        else proposals.push({ spelling, texts, finding, page: referrer.url });
      }
    }
    if (unplaced.length > 0) left.push(leaveAll(finding, unplaced, tracer ? WHY.template : WHY.unplaced));
  }
  return settle(proposals, left, settings);
}

function wantedFindings(view: GraphView, { redirects }: PlanSettings): Finding[] {
  const { scope } = view.header;
  return [...view.findings()].filter((finding) => {
    const { kind, url, fix, word, severity } = finding;
    if (word || isAboutPage(finding)) return false;
    if (!REDIRECT_RULES.includes(kind)) return fix !== undefined || severity === "error";
    return fix !== undefined && isRealMove(url, fix) && (redirects || (scope && isInScope(scope, url)));
  });
}

function textFor(
  spelling: Spelling,
  finding: Finding,
  { url }: Referrer,
  to: string,
  tracer?: Tracer,
): string | undefined {
  const sources = tracer && { target: tracer.sourceAt(partsOf(to).path)?.path ?? assetMeant(spelling, to) };
  const isRedirect = REDIRECT_RULES.includes(finding.kind);
  return respell(spelling, { page: url, from: finding.url, to, isRedirect, sources });
}

/** A generator leaves the path of a missing image as it is, so the page may show it in another folder than is meant. */
function assetMeant({ href, file }: Spelling, to: string): string | undefined {
  const named = isRelative(href) && pathNamedBy(href, file);
  if (!named) return undefined;
  const target = percentDecoded(pathOf(to));
  const path = posix.join(posix.dirname(named), posix.basename(target));
  const sharesFolder = sharedEnd(namesIn(path), namesIn(target)) >= Math.min(2, namesIn(target).length);
  return sharesFolder && kindOnDisk(path) === "file" ? path : undefined;
}

/** Whether a page only repeats a link, so that what is right there may be wrong where else the link is shown. */
function isQuoted(spelling: Spelling, { url }: Referrer, tracer: Tracer): boolean {
  if (tracer.sourceAt(url) === spelling.file) return false;
  const { path } = partsOf(spelling.href);
  return (isRelative(path) && !isMarkdownFile(path)) || tracer.pagesShowing(spelling) > 0;
}

/** `_redirects` may serve a file in other folders too, from which its relative links lead elsewhere. */
function isServedElsewhere({ href, file }: Spelling, { url }: Referrer, scope: Scope | null): boolean {
  const page = pathOf(url);
  const isAtTop = page.slice(0, page.lastIndexOf("/")) === scope?.prefix;
  return isRelative(href) && !isAtTop && lastNameIn(page) !== lastNameIn(file.path);
}

const isRelative = (href: string): boolean => !namesHost(href) && !href.startsWith("/");

/** A sample of code may mention the same address as a shortcode does. */
function isAmbiguous(spelling: Spelling, all: Spelling[], { text }: Referrer): boolean {
  return spelling.isMention === true && (all.length > 1 || !hasText(spelling, text));
}

/** Several findings and pages may speak of one spelling. It is changed only if they agree. */
function settle(proposals: Proposal[], unplanned: LeftLink[], { tracer, mayEdit }: PlanSettings): Plan {
  const plan: Plan = { sure: [], likely: [], left: unplanned };
  const byPlace = groupBy(proposals, ({ spelling }) => `${spelling.start} ${spelling.file.path}`);
  for (const all of byPlace.values()) {
    const errors = all.filter(({ finding }) => finding.severity === "error");
    const gravest = errors.length > 0 ? errors : all;
    const [{ spelling, texts, finding }] = gravest as [Proposal];
    const leave = leaverFor(finding);
    const pages = new Set(gravest.map(({ page }) => page)).size;
    const isAgreed = gravest.every((other) => other.texts[0] === texts[0]);
    if (!mayEdit(spelling.file.path)) plan.left.push(leave(spelling, WHY.outside));
    else if (!isAgreed || pages < (tracer?.pagesShowing(spelling) ?? 0))
      plan.left.push(leave(spelling, WHY.shared));
    else if (!isWritable(spelling, texts)) plan.left.push(leave(spelling, WHY.encoding));
    else if (gravest.every(({ finding }) => finding.fix)) plan.sure.push({ spelling, text: texts[0] ?? "" });
    else plan.likely.push({ spelling, texts });
  }
  const keyOf = ({ place, href }: Pick<LeftLink, "place" | "href">): string => `${place} ${href}`;
  const once = new Map<string, LeftLink>();
  for (const link of plan.left) if (!link.isHarmless || !once.has(keyOf(link))) once.set(keyOf(link), link);
  // What a page that quotes a link could not say, the link's own page may have.
  for (const { spelling } of [...plan.sure, ...plan.likely]) once.delete(keyOf(nameOf(spelling)));
  return { sure: plan.sure.sort(inOrder), likely: plan.likely.sort(inOrder), left: [...once.values()] };
}

function inOrder({ spelling: a }: Choice | Edit, { spelling: b }: Choice | Edit): number {
  return a.file === b.file ? a.start - b.start : a.file.path < b.file.path ? -1 : 1;
}

function isWritable(spelling: Spelling, texts: string[]): boolean {
  const { file } = spelling;
  return file.encoding.startsWith("UTF-") || texts.every((text) => patched(file, [{ spelling, text }]));
}

export const placeOfSpelling = ({ file, line }: Spelling): string => `${file.path}:${line}`;

/** A template has its link on every page, so only the first is named. */
function leaveAll({ url, severity }: Finding, places: Referrer[], why: string): LeftLink {
  const [first = "", ...others] = new Set(places.map(placeOf));
  const place = others.length > 0 ? `${first} and ${counted(others.length, "more place")}` : first;
  return { place, href: places[0]?.href ?? readableUrl(url), why, isHarmless: severity !== "error" };
}

function leaverFor({ severity }: Finding): (spelling: Spelling, why: string) => LeftLink {
  return (spelling, why) => ({ ...nameOf(spelling), why, isHarmless: severity !== "error" });
}

function nameOf(spelling: Spelling): Pick<LeftLink, "place" | "href"> {
  return { place: placeOfSpelling(spelling), href: writtenText(spelling) };
}
