import type { GraphNode } from "../graph/graph.ts";
import { tally } from "../lists.ts";
import type { Finding, Referrer } from "../rules/finding.ts";
import { diminishing, findsElements, type Rule } from "../rules/rule.ts";
import { isAboutPage, ruleOf } from "../rules/table.ts";
import { DEFAULT_THRESHOLDS, limitOf, type Thresholds } from "../rules/thresholds.ts";
import { goesByVersion, wasOverlooked } from "../rules/version.ts";
import { withoutAnchor } from "../url/anchors.ts";
import { type UrlAnswer, whyUnread } from "./answers.ts";
import {
  type Evidence,
  hasRun,
  whyIncomplete,
  whyPlacesCut,
  whyPlaceUnknown,
  whyUnknown,
  whyUnseen,
} from "./evidence.ts";
import { foldTest, unfolded } from "./folds.ts";
import { listOption, type OnlyIn, OTHER_PARAMETERS, onlyRedirected, type Side, type Sides } from "./sides.ts";

/** Each finding here holds only those of its places of which the list's name is true. */
export interface FindingChanges {
  newFindings: Finding[];
  mendedFindings: Finding[];
  /** Some of its places were mended. The `remaining` ones are still at fault, or unknown. */
  partlyMended: (Finding & { remaining: number })[];
  /** With `inPart`, it has other places that are known. `why` is the reason for the first place. */
  unknownFindings: { finding: Finding; onlyIn: OnlyIn; inPart: boolean; why: string }[];
}

/** `changed` holds the pages of the later crawl that were added, or that say something else. */
export function diffFindings(sides: Sides, changed: GraphNode[]): FindingChanges {
  const [then, now] = [byIdentity(sides.old, sides), byIdentity(sides.now, sides)];
  const changes: FindingChanges = {
    newFindings: [],
    mendedFindings: [],
    partlyMended: [],
    unknownFindings: [],
  };
  const changedKeys = new Set(changed.map(({ url }) => sides.key(url)));

  for (const onlyIn of ["later", "earlier"] as const) {
    const [own, others] = onlyIn === "later" ? [now, then] : [then, now];
    const whyUnsure = absenceIn(sides, onlyIn, changedKeys);
    const isRetold = retoldIn(others, sides, onlyIn);
    for (const [identity, finding] of own) {
      const twin = others.get(identity);
      if (isRetold(finding, twin)) continue;
      const judged = partsOf(finding, twin, sides).map((part) => ({ part, why: whyUnsure(part, twin) }));
      const [sure, unsure] = [judged.filter(({ why }) => !why), judged.filter(({ why }) => why)];
      const narrowed = (to: typeof judged): Finding => ({
        ...finding,
        from: to.flatMap(({ part }) => part.from),
      });

      const why = unsure[0]?.why;
      const inPart = twin !== undefined || sure.length > 0;
      if (why) changes.unknownFindings.push({ finding: narrowed(unsure), onlyIn, inPart, why });
      if (sure.length === 0) continue;
      const remaining = (twin?.from.length ?? 0) + unsure.length;
      if (onlyIn === "later") changes.newFindings.push(narrowed(sure));
      else if (remaining === 0) changes.mendedFindings.push(narrowed(sure));
      else changes.partlyMended.push({ ...narrowed(sure), remaining });
    }
  }
  return changes;
}

/** Whether the other crawl has a finding too, but one of the two tells it in a hint that stands for many. */
function retoldIn(
  others: Map<string, Finding>,
  { key }: Sides,
  onlyIn: OnlyIn,
): (finding: Finding, twin?: Finding) => boolean {
  const isFolded = foldTest(others.values(), key);
  return (finding, twin) => {
    // A dead image that a page has begun to use is a new error.
    if (onlyIn === "later" && finding.severity === "error") return false;
    if (!finding.urls) return isFolded(finding);
    const isTold = (one: Pick<Finding, "kind" | "url">): boolean =>
      isFolded(one) || others.has(`${one.kind} ${key(one.url)}`);
    return twin !== undefined || unfolded(finding).some(isTold);
  };
}

/** A check's graph holds a finding twice if its baseline knows some of the places. */
function byIdentity({ graph }: Side, sides: Sides): Map<string, Finding> {
  const findings = new Map<string, Finding>();
  for (const finding of graph.graph.findings) {
    const { kind, url, word, from } = finding;
    const identity = `${kind} ${word ?? (isAboutPage(finding) ? pageOf(url, sides) : sides.key(url))}`;
    const known = findings.get(identity);
    findings.set(identity, known ? { ...known, from: [...known.from, ...from] } : finding);
  }
  return findings;
}

/** What a finding has and its twin lacks, as faults that can each be judged alone. */
function partsOf(finding: Finding, twin: Finding | undefined, sides: Sides): Finding[] {
  if (!hasPlacesAtFault(finding) || finding.from.length === 0) return twin ? [] : [finding];
  const origins = [sides.old, sides.now].map(({ root }) => root.split("/", 3).join("/"));
  const byPage = ({ url }: Referrer): string => pageOf(url, sides);
  const byText = (place: Referrer): string =>
    `${byPage(place)} ${origins.reduce((text, origin) => text.replaceAll(origin, ""), place.text)}`;
  // A link is the same with other words on it. An element with other attributes is another.
  const keys = findsElements(ruleOf(finding.kind)) ? [byText] : [byText, byPage];
  return unpaired(finding.from, twin?.from ?? [], keys).map((place) => ({ ...finding, from: [place] }));
}

/** A page that has moved took its faults along. A list's name is no part of its faults. */
function pageOf(url: string, { key, now }: Sides): string {
  return /^https?:/.test(url) ? key(now.pages.get(key(url))?.url ?? url) : "";
}

/** Gives nothing if the fault was surely absent. A `twin` is the same finding in the other crawl, where it has other places. */
type WhyUnsure = (part: Finding, twin: Finding | undefined) => string | undefined;

/** Judges the faults that only one crawl reports. `changed` holds the keys of the pages that were added or edited. */
function absenceIn(sides: Sides, onlyIn: OnlyIn, changed: Set<string>): WhyUnsure {
  const { old, now, key, isRespelt } = sides;
  const isLater = onlyIn === "later";
  const [having, lacking] = isLater ? [now, old] : [old, now];
  const { evidence } = lacking;
  const evidenceBefore = beforeNewLinks(sides);

  function whyUnsure(part: Finding, twin: Finding | undefined): string | undefined {
    const { kind, word, from } = part;
    const source = hasPlacesAtFault(part) ? from[0]?.url : undefined;
    const isIgnored = (own: string): boolean => own.toLowerCase() === word?.toLowerCase();
    if (word && listOption(evidence.header, "ignoreWords").some(isIgnored)) return "The word was ignored";
    if (isRespelt(withoutAnchor(part.url))) return OTHER_PARAMETERS.why;
    if (isRegraded(part)) return "Another version of the rules judged it";
    if (twin && source) return whyPlaceUnknown(kind, source, evidence) ?? whyPlacesCut(twin);

    const rule = ruleOf(kind);
    const comparesPages = rule?.dependsOn === "pages";
    const url = word && source ? source : part.url;
    const isChanged = changed.has(key(url));
    // Other pages may bear on such a fault, but one that came with an edit must not pass for that.
    const cameWithEdit = isLater && isChanged && comparesPages;
    if (hasRun(kind, evidence.header) && (cameWithEdit || lacksLink(source, url))) return undefined;

    const sources = source ? [source] : comparesPages ? from.map((place) => place.url) : [];
    const why = isLater
      ? whyUnseen({ kind, url, sources }, comparesPages ? evidence : evidenceBefore)
      : whyUnknown({ kind, url, sources }, evidence);
    if (why || !rule) return why;
    return whyJudgedOtherwise(rule, url) ?? (isChanged ? undefined : whyOtherPages(rule, url));
  }

  /** Whether a change of the rules may be all that there is to it. A fault that came with an edit is still new. */
  function isRegraded({ kind, url, from }: Finding): boolean {
    const rule = ruleOf(kind);
    if (!rule || evidence.header.gradeVersion === having.evidence.header.gradeVersion) return false;
    if (!hasRun(kind, evidence.header) || !goesByVersion(rule) || !wasRead(evidence.answerAt(url)))
      return false;
    return !isLater || !changed.has(key(url)) || wasOverlooked(kind, from[0]?.text);
  }

  /** Whether the crawl read a page that does not name a URL. What that URL answers is then of no matter. */
  function lacksLink(source: string | undefined, url: string): boolean {
    const { graph, pages, resources } = lacking;
    // A light graph does not list all that a page names.
    if (graph.pageCount !== undefined) return false;
    if (!source || source === url || !wasRead(evidence.answerAt(source))) return false;
    const target = resources.get(key(withoutAnchor(url)));
    const named = pages.get(key(source))?.resources;
    return Boolean(target && named?.every((at) => graph.graph.resources[at] !== target));
  }

  function whyJudgedOtherwise(rule: Rule, url: string): string | undefined {
    if (!wasRead(evidence.answerAt(url))) return undefined;
    if (rule.needs === "pagespeed") return "A graph does not say which pages PageSpeed Insights scored";
    const limitIn = ({ graph: { graph } }: Side): number =>
      limitOf(rule, { ...DEFAULT_THRESHOLDS, ...(graph.options.thresholds as Thresholds | undefined) });
    return limitIn(lacking) > limitIn(having) ? "Its threshold was looser" : undefined;
  }

  /**
   * A page that is as it was may gain or lose a fault by what else a crawl read. Its age may come from a
   * sitemap, and whether it is judged for search depends on its original.
   */
  function whyOtherPages({ dependsOn, category }: Rule, url: string): string | undefined {
    const isPassedOver = lacking.pages.get(key(url))?.indexable === false;
    const depends =
      dependsOn === "pages" || category === "freshness" || (category === "discoverability" && isPassedOver);
    return depends ? (whyIncomplete(evidence) ?? whyIncomplete(having.evidence)) : undefined;
  }

  return whyUnsure;
}

const wasRead = (answer: UrlAnswer | undefined): boolean => answer?.holdsLinks === true && !whyUnread(answer);

/**
 * The earlier crawl's evidence, by which a page was not there if a new link is the first to name it. A crawl that
 * was cut short cannot prove that, but the faults of a page that has just been published must not pass.
 */
function beforeNewLinks(sides: Sides): Evidence {
  const { old, now, key } = sides;
  const { answerAt, header, isInScope } = old.evidence;
  function isNewlyLinked({ url, aliases, parent, lastmod }: GraphNode): boolean {
    const linker = now.graph.nodes[parent ?? -1];
    const isOlder = lastmod !== undefined && lastmod < header.startedAt.slice(0, lastmod.length);
    const wasNamed = [url, ...aliases].some((address) => answerAt(address));
    return linker !== undefined && wasRead(answerAt(linker.url)) && isInScope(url) && !wasNamed && !isOlder;
  }
  /** It works where a redirect was, and is not the page that this led to under a new address. */
  function isRestored({ url, aliases, verdict }: GraphNode): boolean {
    if (verdict !== "ok" || !onlyRedirected(url, sides)) return false;
    return aliases.every((alias) => !answerAt(alias) || onlyRedirected(alias, sides));
  }
  return {
    ...old.evidence,
    answerAt(url) {
      const page = now.pages.get(key(url));
      const wasNotThere = page && (isNewlyLinked(page) || isRestored(page));
      return wasNotThere ? { url, status: 404, verdict: "broken", holdsLinks: false } : answerAt(url);
    },
  };
}

/** Whether each place is mended by itself. The links to a duplicate page, or a page's weight, only describe one fault. */
function hasPlacesAtFault({ kind }: Pick<Finding, "kind">): boolean {
  const rule = ruleOf(kind);
  if (!rule || rule.inLinks || rule.needs === "words" || findsElements(rule)) return true;
  return rule.harm === diminishing && !(rule.find && rule.judge);
}

/**
 * The places that are left when each of the `others` has been paired with one. They are paired by the first of
 * `keys`, and those that remain by the next. Lines play no part, since they move with every edit above them.
 */
function unpaired(
  places: Referrer[],
  others: Referrer[],
  [keyOf, ...keys]: ((place: Referrer) => string)[],
): Referrer[] {
  if (!keyOf || places.length === 0) return places;
  function surplus(all: Referrer[], taken: Referrer[], key: (place: Referrer) => string): Referrer[] {
    const [room, seen] = [new Map<string, number>(), new Map<string, number>()];
    for (const place of taken) tally(room, key(place));
    return all.filter((place) => tally(seen, key(place)) > (room.get(key(place)) ?? 0));
  }
  return unpaired(surplus(places, others, keyOf), surplus(others, places, keyOf), keys);
}
