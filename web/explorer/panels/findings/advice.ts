import type { Cause } from "../../../../worker/model/reports/causes.ts";
import type { FindingKind } from "../../../../worker/model/rules/finding.ts";

const BY_KIND: Record<FindingKind, string> = {
  broken: "Correct or remove the links, or redirect the address to where its content went.",
  "missing-anchor": "Correct the fragment in the links, or give the page an element with that id.",
  unverified: "The server would not say whether this works. Open it in a browser to be sure.",
  orphan: "Link to it from the site, or take it out of the sitemap.",
  "soft-404": "Have the server answer 404 for pages that do not exist.",
  "redirect-chain": "Link straight to the final address.",
  moved: "The links still work. Linking to the new address saves a request.",
  "mixed-content": "Load it over https.",
  "needs-scripts": "Put the page’s links in its HTML, so that crawlers can follow them.",
  truncated: "Make the page smaller or quicker, or crawl with a longer timeout.",
  trap: "Keep crawlers out of these addresses in robots.txt.",
  duplicate: "Redirect one to the other, or name one as canonical.",
  sitemap: "Correct the sitemap, or the line in robots.txt that names it.",
  "no-tls": "Serve the site over https.",
};

const BY_SHAPE: Partial<Record<Cause["shape"], string>> = {
  template: "The same link is on all these pages, so it is probably in a template.",
  name: "This is probably one relative link in a template.",
  folder: "If the folder has moved, one redirect rule mends them all.",
};

export function adviceOn({ kind, shape }: Cause): string {
  const hint = shape === "folder" && kind !== "broken" ? undefined : BY_SHAPE[shape];
  return [hint, BY_KIND[kind]].filter(Boolean).join(" ");
}
