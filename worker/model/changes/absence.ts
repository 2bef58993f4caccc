import type { GraphNode } from "../graph/graph.ts";
import type { Finding } from "../rules/finding.ts";
import type { Rule } from "../rules/rule.ts";
import { ruleOf } from "../rules/table.ts";
import { DEFAULT_THRESHOLDS, limitOf, type Thresholds } from "../rules/thresholds.ts";
import { withoutAnchor } from "../url/anchors.ts";
import { type UrlAnswer, whyUnread } from "./answers.ts";
import type { Evidence } from "./evidence.ts";
import { hasRun, whyIncomplete, whyPlaceUnknown, whyUnknown, whyUnseen } from "./evidence.ts";
import { hasPlacesAtFault, whyPlacesCut } from "./places.ts";
import { type KeyOf, listOption, type OnlyIn, OTHER_PARAMETERS, type Side, type Sides } from "./sides.ts";

/** Decides whether a fault that only one of two crawls reports was really absent from the other's site. */
export class Absence {
  /** The crawl that reports the faults, and the one that does not. */
  readonly #having: Side;
  readonly #lacking: Side;
  readonly #isLater: boolean;
  readonly #key: KeyOf;
  readonly #isRespelt: Sides["isRespelt"];
  readonly #changed: Set<string>;
  readonly #beforeNewLinks: Evidence;

  /** `changed` holds the keys of the pages that were added, or that say something else. */
  constructor(sides: Sides, onlyIn: OnlyIn, changed: Set<string>) {
    this.#isLater = onlyIn === "later";
    [this.#having, this.#lacking] = this.#isLater ? [sides.now, sides.old] : [sides.old, sides.now];
    this.#key = sides.key;
    this.#isRespelt = sides.isRespelt;
    this.#changed = changed;
    this.#beforeNewLinks = beforeNewLinks(sides);
  }

  /** Gives nothing if it was. A `twin` is the same finding in the other crawl, where it has other places. */
  whyUnsure(part: Finding, twin: Finding | undefined): string | undefined {
    const { kind, word, from } = part;
    const { evidence } = this.#lacking;
    const source = hasPlacesAtFault(part) ? from[0]?.url : undefined;
    const isIgnored = (own: string): boolean => own.toLowerCase() === word?.toLowerCase();
    if (word && listOption(evidence.header, "ignoreWords").some(isIgnored)) return "The word was ignored";
    if (this.#isRespelt(withoutAnchor(part.url))) return OTHER_PARAMETERS.why;
    if (twin && source) return whyPlaceUnknown(kind, source, evidence) ?? whyPlacesCut(twin);

    const rule = ruleOf(kind);
    const url = word && source ? source : part.url;
    const isChanged = this.#changed.has(this.#key(url));
    // Other pages may bear on such a fault, but one that came with an edit must not pass for that.
    const cameWithEdit = this.#isLater && isChanged && rule?.dependsOn === "pages";
    if (hasRun(kind, evidence.header) && (cameWithEdit || this.#lacksLink(source, url))) return undefined;

    const sources = source ? [source] : rule?.dependsOn === "pages" ? from.map((place) => place.url) : [];
    const why = this.#isLater
      ? whyUnseen({ kind, url, sources }, rule?.dependsOn === "pages" ? evidence : this.#beforeNewLinks)
      : whyUnknown({ kind, url, sources }, evidence);
    if (why || !rule) return why;
    return this.#whyJudgedOtherwise(rule, url) ?? (isChanged ? undefined : this.#whyOtherPages(rule, url));
  }

  /** Whether the crawl read a page that does not name a URL. What that URL answers is then of no matter. */
  #lacksLink(source: string | undefined, url: string): boolean {
    const { graph, pages, resources, evidence } = this.#lacking;
    // A light graph does not list all that a page names.
    if (graph.pageCount !== undefined) return false;
    if (!source || source === url || !wasRead(evidence.answerAt(source))) return false;
    const target = resources.get(this.#key(withoutAnchor(url)));
    const named = pages.get(this.#key(source))?.resources;
    return Boolean(target && named?.every((at) => graph.graph.resources[at] !== target));
  }

  #whyJudgedOtherwise(rule: Rule, url: string): string | undefined {
    if (!wasRead(this.#lacking.evidence.answerAt(url))) return undefined;
    if (rule.needs === "pagespeed") return "A graph does not say which pages PageSpeed Insights scored";
    const limitIn = ({ graph: { graph } }: Side): number =>
      limitOf(rule, { ...DEFAULT_THRESHOLDS, ...(graph.options.thresholds as Thresholds | undefined) });
    return limitIn(this.#lacking) > limitIn(this.#having) ? "Its threshold was looser" : undefined;
  }

  /**
   * A page that is as it was may gain or lose a fault by what else a crawl read. Its age may come from a
   * sitemap, and whether it is judged for search depends on its original.
   */
  #whyOtherPages({ dependsOn, category }: Rule, url: string): string | undefined {
    const isPassedOver = this.#lacking.pages.get(this.#key(url))?.indexable === false;
    const depends =
      dependsOn === "pages" || category === "freshness" || (category === "discoverability" && isPassedOver);
    return depends
      ? (whyIncomplete(this.#lacking.evidence) ?? whyIncomplete(this.#having.evidence))
      : undefined;
  }
}

const wasRead = (answer: UrlAnswer | undefined): boolean => answer?.holdsLinks === true && !whyUnread(answer);

/**
 * The earlier crawl's evidence, by which a page was not there if a new link is the first to name it. A crawl that
 * was cut short cannot prove that, but the faults of a page that has just been published must not pass.
 */
function beforeNewLinks({ old: { evidence }, now, key }: Sides): Evidence {
  const { answerAt, header, isInScope } = evidence;
  function isNewlyLinked({ url, aliases, parent, lastmod }: GraphNode): boolean {
    const linker = now.graph.nodes[parent ?? -1];
    const isOlder = lastmod !== undefined && lastmod < header.startedAt.slice(0, lastmod.length);
    const wasNamed = [url, ...aliases].some((address) => answerAt(address));
    return linker !== undefined && wasRead(answerAt(linker.url)) && isInScope(url) && !wasNamed && !isOlder;
  }
  return {
    ...evidence,
    answerAt(url) {
      const page = now.pages.get(key(url));
      return (
        answerAt(url) ??
        (page && isNewlyLinked(page) ? { url, status: 404, verdict: "broken", holdsLinks: false } : undefined)
      );
    },
  };
}
