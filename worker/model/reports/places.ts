import type { Finding, Referrer } from "../rules/finding.ts";
import { isAboutAnchor, isAboutPage } from "../rules/table.ts";
import { withoutFragment } from "../url/anchors.ts";

/** `/`, `/index.html` and `/?ref=a` are three pages, but in a folder they are one file to mend. */
export function oncePerFile(findings: Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.flatMap((finding) => {
    const { kind, url, file, word } = finding;
    const isOnPage = isAboutPage(finding);
    const target =
      file && (isOnPage || isAboutAnchor(finding)) ? file + url.slice(withoutFragment(url).length) : url;
    const from = finding.from.filter(({ file, line, selector, text }) => {
      if (!file) return true;
      const key = JSON.stringify([kind, word ?? target, file, line, selector, text]);
      return !seen.has(key) && seen.add(key);
    });
    return from.length > 0 || finding.from.length === 0 ? [{ ...finding, from }] : [];
  });
}

/** Terminals and editors open `file:12`. A URL stays whole, so that it can be clicked too. */
export function placeOf({ url, file, line, selector }: Referrer): string {
  if (selector) return `${file ?? url} at ${selector}`;
  if (line === 0) return file ?? url;
  return file ? `${file}:${line}` : `${url} line ${line}`;
}

/** A link to the finding's URL, or a part of its page, as a line of a report. */
export function describePlace(finding: Finding, referrer: Referrer): string {
  const { file, line, text, selector } = referrer;
  if (finding.word) return `${placeOf(referrer)} “${text}”`;
  if (!isAboutPage(finding)) return `Linked from ${placeOf(referrer)}${text && ` “${text}”`}`;
  if (selector) return `${selector}: ${text}`;
  if (line === 0) return text;
  return `${file ? placeOf(referrer) : `Line ${line}`}: ${text}`;
}

export function describeFinding({ message, fix, word }: Finding): string {
  return fix && !word ? `${message}. Link to ${fix} instead` : message;
}
