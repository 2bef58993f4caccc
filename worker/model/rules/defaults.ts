// The rules that are reported by default. A map needs only these, so the web app loads the whole table later.

import { CATEGORIES, type Category } from "./category.ts";
import { canonicalIgnored, canonicalMismatch, canonicalOrigin } from "./discoverability/canonicals.ts";
import { duplicate } from "./discoverability/content.ts";
import { orphan } from "./discoverability/reach.ts";
import { sitemapRule } from "./discoverability/sitemaps.ts";
import { broken, missingAnchor, unverified } from "./links/broken.ts";
import { insecureLink, mixedContent, noTls } from "./links/https.ts";
import { moved, redirectChain } from "./links/redirects.ts";
import { htmlAsset, soft404 } from "./links/soft-404.ts";
import { needsScripts, scriptError, trap, truncated } from "./links/unread.ts";
import { unusedImage } from "./links/unused-images.ts";
import type { Rule, RuleSpec } from "./rule.ts";

const BY_CATEGORY: Partial<Record<Category, RuleSpec[]>> = {
  links: [
    broken,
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
  discoverability: [duplicate, canonicalMismatch, canonicalIgnored, canonicalOrigin, sitemapRule, orphan],
};

/** In the order of the table. They are about URLs, and a plain crawl has what they go by. */
export const DEFAULT_RULES: Rule[] = CATEGORIES.flatMap((category) =>
  (BY_CATEGORY[category] ?? []).map((rule) => ({ ...rule, category, byDefault: true })),
);
