import {
  ariaRole,
  buttonName,
  duplicateId,
  formLabel,
  frameTitle,
  headingOrder,
  imageAlt,
  language,
  linkName,
  zoom,
} from "./accessibility.ts";
import { axeAdvice, contrast, wcag } from "./axe.ts";
import { CATEGORIES, type Category } from "./category.ts";
import { DEFAULT_RULES } from "./defaults.ts";
import {
  canonical,
  canonicalIgnored,
  canonicalMismatch,
  canonicalOrigin,
} from "./discoverability/canonicals.ts";
import { duplicate, nearDuplicate, thinContent } from "./discoverability/content.ts";
import { hreflang, noindex } from "./discoverability/directives.ts";
import { oldVersions } from "./discoverability/old-versions.ts";
import { depth, lowRank, orphan } from "./discoverability/reach.ts";
import { scriptIndexing, scriptLinks, scriptTitle } from "./discoverability/scripts.ts";
import { sitemapNonIndexable, sitemapRule, unlisted } from "./discoverability/sitemaps.ts";
import {
  description,
  descriptionLength,
  duplicateDescription,
  duplicateTitle,
  h1,
  title,
  titleLength,
} from "./discoverability/snippets.ts";
import { openGraph, structuredData } from "./discoverability/structured-data.ts";
import { viewport } from "./discoverability/viewport.ts";
import type { Finding } from "./finding.ts";
import { stalePage, staleSite } from "./freshness.ts";
import { broken, brokenMetadata, missingAnchor, unverified } from "./links/broken.ts";
import { insecureLink, mixedContent, noTls } from "./links/https.ts";
import { moved, redirectChain } from "./links/redirects.ts";
import { htmlAsset, soft404 } from "./links/soft-404.ts";
import { needsScripts, scriptError, trap, truncated } from "./links/unread.ts";
import { unusedImage } from "./links/unused-images.ts";
import { blocking, caching, compression, pagespeed, responseTime, weight } from "./performance.ts";
import type { Rule, RuleSpec } from "./rule.ts";
import { spelling } from "./spelling/spelling.ts";

/** Findings of one severity keep this order, and so do rules that cost the same. */
const BY_CATEGORY: Record<Category, RuleSpec[]> = {
  links: [
    broken,
    brokenMetadata,
    missingAnchor,
    unverified,
    soft404,
    htmlAsset,
    mixedContent,
    insecureLink,
    noTls,
    truncated,
    needsScripts,
    scriptError,
    trap,
    redirectChain,
    moved,
    unusedImage,
  ],
  accessibility: [
    imageAlt,
    formLabel,
    linkName,
    buttonName,
    frameTitle,
    language,
    headingOrder,
    ariaRole,
    duplicateId,
    zoom,
    contrast,
    wcag,
    axeAdvice,
  ],
  discoverability: [
    title,
    titleLength,
    duplicateTitle,
    description,
    descriptionLength,
    duplicateDescription,
    h1,
    viewport,
    structuredData,
    openGraph,
    thinContent,
    duplicate,
    nearDuplicate,
    oldVersions,
    canonical,
    canonicalMismatch,
    canonicalIgnored,
    canonicalOrigin,
    noindex,
    hreflang,
    unlisted,
    sitemapNonIndexable,
    sitemapRule,
    depth,
    lowRank,
    orphan,
    scriptLinks,
    scriptTitle,
    scriptIndexing,
    spelling,
  ],
  performance: [responseTime, weight, compression, caching, blocking, pagespeed],
  freshness: [stalePage, staleSite],
};

/** Looking up every word is too slow to come unasked, or with a category. */
const isSlow = ({ needs }: RuleSpec): boolean => needs === "words";

export const RULES: Rule[] = CATEGORIES.flatMap((category) =>
  BY_CATEGORY[category].map((rule) => ({
    ...rule,
    category,
    byDefault: DEFAULT_RULES.some(({ id }) => id === rule.id),
  })),
);

/** The rules about words, which cost no points. */
export const WORD_RULES = RULES.filter(isSlow);

/** The names that select every rule. */
export const ALL_RULE_NAMES: string[] = [...CATEGORIES, ...WORD_RULES.map(({ id }) => id)];

/** The rules that count towards a grade. */
export const GRADED_RULES = RULES.filter(({ points }) => points);

/** Nothing for a finding that a later release wrote. */
export function ruleOf(id: string): Rule | undefined {
  return RULES.find((rule) => rule.id === id);
}

/** The rules that are named, by their id or their category. With no names, those that are reported by default. */
export function selectRules(names: string[] | undefined): Rule[] {
  return RULES.filter((rule) =>
    names ? names.includes(rule.id) || (!isSlow(rule) && names.includes(rule.category)) : rule.byDefault,
  );
}

/** Whether a finding's places are in the page at its URL, as opposed to being links to that URL. */
export function isAboutPage({ kind }: Pick<Finding, "kind">): boolean {
  const rule = ruleOf(kind);
  return rule !== undefined && !rule.find;
}

/** Whether the fault lies in the fragment of a finding's URL, and not in its page. */
export const isAboutAnchor = ({ kind }: Pick<Finding, "kind">): boolean => kind === missingAnchor.id;
