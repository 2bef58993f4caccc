import { decodeFragment } from "../../model/url/anchors.ts";
import { matchesAny } from "../options/patterns.ts";
import type { FoundLink } from "../parse/found-links.ts";

export type LinkFilter = (links: FoundLink[]) => FoundLink[];

/**
 * Applies `exclude` to what is judged without a request. A fragment that matches is not checked,
 * though its page still is, and an href that is no URL is dropped.
 */
export function excludingFilter(exclude: string[]): LinkFilter {
  if (exclude.length === 0) return (links) => links;
  const isExcluded = matchesAny(exclude);
  const hasExcludedFragment = ({ url, fragment }: FoundLink): boolean =>
    fragment !== "" &&
    [...new Set([fragment, decodeFragment(fragment)])].some((name) => isExcluded(`${url}#${name}`));
  return (links) =>
    links
      .filter(({ url, invalid }) => !invalid || !isExcluded(url))
      .map((link) => (hasExcludedFragment(link) ? { ...link, fragment: "" } : link));
}
