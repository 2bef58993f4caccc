import { canonicalIgnored } from "./discoverability/canonicals/canonical-ignored.ts";
import { canonicalMismatch } from "./discoverability/canonicals/canonical-mismatch.ts";
import { canonicalOrigin } from "./discoverability/canonicals/canonical-origin.ts";
import { duplicate } from "./discoverability/duplicate.ts";
import { orphan } from "./discoverability/orphan.ts";
import { sitemapRule } from "./discoverability/sitemap.ts";
import { broken } from "./links/broken.ts";
import { htmlAsset } from "./links/html-asset.ts";
import { missingAnchor } from "./links/missing-anchor.ts";
import { mixedContent } from "./links/mixed-content.ts";
import { moved } from "./links/moved.ts";
import { noTls } from "./links/no-tls.ts";
import { redirectChain } from "./links/redirect-chain.ts";
import { needsScripts } from "./links/scripts/needs-scripts.ts";
import { scriptError } from "./links/scripts/script-error.ts";
import { soft404 } from "./links/soft-404.ts";
import { trap } from "./links/trap.ts";
import { truncated } from "./links/truncated.ts";
import { unverified } from "./links/unverified.ts";
import type { Rule } from "./rule.ts";

/** The rules that have `byDefault`. They are listed apart so that the map's first script can do without the others. */
export const DEFAULT_RULES: Rule[] = [
  broken,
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
  duplicate,
  canonicalMismatch,
  canonicalIgnored,
  canonicalOrigin,
  sitemapRule,
  orphan,
];
