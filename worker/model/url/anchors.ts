import { percentDecoded } from "./parse-url.ts";

/** Fragments that need no anchor: the top of the page, routes and parameters that scripts read, and line numbers. */
const ALWAYS_VALID = /^(top$|[/!?]|L\d+(C\d+)?(-L?\d+(C\d+)?)?$)|=/i;

/** Views of source code mark the lines from one anchor to another, as in `#10-12` or `#line-10-line-12`. */
const LINE_RANGE = /^((?:l|n|lines?)[-_]?|)(\d+)-\1?(\d+)$/i;

/** GitHub prefixes the ids in rendered Markdown, and a script scrolls to them. */
const SCRIPTED_PREFIX = "user-content-";

/** A stray `%` stays as it is, and does not keep the escapes around it from being decoded. */
export function decodeFragment(fragment: string): string {
  return fragment.replace(/(?:%[\da-f]{2})+/gi, percentDecoded);
}

/** The anchor that a fragment names, as a browser looks it up: as written, then percent-decoded. */
export function findAnchor(anchors: ReadonlySet<string>, fragment: string): string | undefined {
  if (anchors.has(fragment)) return fragment;
  const decoded = decodeFragment(fragment);
  return anchors.has(decoded) || anchors.has(SCRIPTED_PREFIX + decoded) ? decoded : undefined;
}

export function isMissing(anchors: ReadonlySet<string>, fragment: string): boolean {
  if (findAnchor(anchors, fragment) !== undefined || ALWAYS_VALID.test(fragment)) return false;
  const [, prefix, ...ends] = LINE_RANGE.exec(fragment) ?? [];
  return prefix === undefined || ends.some((line) => !anchors.has(prefix + line));
}

export const withoutFragment = (url: string): string => url.split("#", 1)[0] ?? "";

/** The page that a finding's URL lies in. The route of a rendered page, as in `#/a`, is part of its address. */
export const withoutAnchor = (url: string): string => url.replace(/#(?!!?\/).*/s, "");
