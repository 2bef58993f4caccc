import type { Finding, Referrer } from "../rules/finding.ts";
import { isAboutAnchor, isAboutPage } from "../rules/table.ts";
import { printable } from "../text.ts";
import { withoutFragment } from "../url/anchors.ts";
import { readableUrl } from "../url/readable-url.ts";

/** `/`, `/index.html` and `/?ref=a` are three pages, but in a folder they are one file to mend. */
export function oncePerFile(findings: Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.flatMap((finding) => {
    const { kind, url, file, word } = finding;
    const isOnPage = isAboutPage(finding);
    const target =
      file && (isOnPage || isAboutAnchor(finding)) ? file + url.slice(withoutFragment(url).length) : url;
    const from = finding.from.filter((referrer) => {
      const { file, line, selector, text, href } = whereToMend(referrer);
      if (!file) return true;
      const key = JSON.stringify([kind, word ?? target, file, line, selector, text, href]);
      return !seen.has(key) && seen.add(key);
    });
    return from.length > 0 || finding.from.length === 0 ? [{ ...finding, from }] : [];
  });
}

/** The place in the sources if a link was traced to one, and else the place in its page. */
export function whereToMend(referrer: Referrer): Referrer {
  const { url, text, sourceFile, sourceLine = 0, sourceHref } = referrer;
  return sourceFile ? { url, text, file: sourceFile, line: sourceLine, href: sourceHref } : referrer;
}

/** Terminals and editors open `file:12`. A URL stays whole, so that it can be clicked too. */
export function placeOf(referrer: Referrer): string {
  const { url, file, line, selector } = whereToMend(referrer);
  if (selector) return `${file ?? readableUrl(url)} at ${selector}`;
  if (line === 0) return file ?? readableUrl(url);
  return file ? `${file}:${line}` : `${readableUrl(url)} line ${line}`;
}

/** A link to the finding's URL, or a part of its page, as a line of a report. */
export function describePlace(finding: Finding, referrer: Referrer): string {
  const { file, line, text, selector } = referrer;
  if (finding.word) return `${placeOf(referrer)} “${text}”`;
  if (!isAboutPage(finding)) {
    const href = writtenAs(finding, referrer);
    return `Linked from ${placeOf(referrer)}${text && ` “${text}”`}${href ? ` as ${href}` : ""}`;
  }
  if (selector) return `${selector}: ${text}`;
  if (line === 0) return text;
  return `${file ? placeOf(referrer) : `Line ${line}`}: ${text}`;
}

/** What to search a file for. Nothing if the finding's address, which is shown already, ends with it. */
export function writtenAs({ url }: Finding, referrer: Referrer): string | undefined {
  const { href } = whereToMend(referrer);
  return !href || readableUrl(url).endsWith(href) ? undefined : printable(href);
}

export function describeFinding({ message, fix, word, suggestions = [] }: Finding): string {
  if (fix && !word) return `${message}. Link to ${readableUrl(fix)} instead`;
  return suggestions.length > 0
    ? `${message}. It may mean ${suggestions.map(readableUrl).join(" or ")}`
    : message;
}
