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
import { CATEGORIES } from "./category.ts";
import {
  canonical,
  canonicalIgnored,
  canonicalMismatch,
  canonicalOrigin,
} from "./discoverability/canonicals.ts";
import { duplicate, nearDuplicate, thinContent } from "./discoverability/content.ts";
import { hreflang, noindex } from "./discoverability/directives.ts";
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
import type { Finding } from "./finding.ts";
import { stalePage, staleSite } from "./freshness.ts";
import { broken, brokenMetadata, missingAnchor, unverified } from "./links/broken.ts";
import { mixedContent, noTls } from "./links/https.ts";
import { moved, redirectChain } from "./links/redirects.ts";
import { htmlAsset, soft404 } from "./links/soft-404.ts";
import { needsScripts, scriptError, trap, truncated } from "./links/unread.ts";
import { blocking, caching, compression, pagespeed, responseTime, weight } from "./performance.ts";
import type { Rule } from "./rule.ts";
import { spelling } from "./spelling/spelling.ts";

/** Every rule. Findings of one severity keep this order, and so do rules that cost the same. */
export const RULES: Rule[] = [
  broken,
  brokenMetadata,
  missingAnchor,
  unverified,
  soft404,
  htmlAsset,
  mixedContent,
  noTls,
  truncated,
  needsScripts,
  scriptError,
  trap,
  redirectChain,
  moved,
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
  title,
  titleLength,
  duplicateTitle,
  description,
  descriptionLength,
  duplicateDescription,
  h1,
  structuredData,
  openGraph,
  thinContent,
  duplicate,
  nearDuplicate,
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
  responseTime,
  weight,
  compression,
  caching,
  blocking,
  pagespeed,
  stalePage,
  staleSite,
];

/** The names that select every rule. */
export const ALL_RULE_NAMES: string[] = [...CATEGORIES, spelling.id];

/** The rules that count towards a grade. */
export const GRADED_RULES = RULES.filter(({ points }) => points);

/** Nothing for a finding that a later release wrote. */
export function ruleOf(id: string): Rule | undefined {
  return RULES.find((rule) => rule.id === id);
}

/** The rules that are named, by their id or their category. With no names, those that are reported by default. */
export function selectRules(names: string[] | undefined): Rule[] {
  // Looking up every word is too slow to come with a category.
  return RULES.filter(({ id, category, byDefault, needs }) =>
    names ? names.includes(id) || (needs !== "words" && names.includes(category)) : byDefault,
  );
}

/** Whether a finding's places are in the page at its URL, as opposed to being links to that URL. */
export function isAboutPage({ kind }: Pick<Finding, "kind">): boolean {
  const rule = ruleOf(kind);
  return rule !== undefined && !rule.find;
}
