import type { Finding, Referrer, Severity } from "../../../worker/model/rules/finding.ts";

export const withoutFragment = (url: string): string => url.split("#", 1)[0] ?? "";

export const having = (findings: Finding[], wanted: Severity): Finding[] =>
  findings.filter(({ severity }) => severity === wanted);

/** `/`, `/index.html` and `/?ref=a` are three pages, but in a folder they are one file to mend. */
export function oncePerFile(findings: Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.flatMap((finding) => {
    const { kind, url, file } = finding;
    const target = file && kind === "missing-anchor" ? file + url.slice(url.indexOf("#")) : url;
    const from = finding.from.filter((referrer) => {
      if (!referrer.file) return true;
      const key = JSON.stringify([kind, target, referrer.file, referrer.line]);
      const isFirst = !seen.has(key);
      seen.add(key);
      return isFirst;
    });
    return from.length > 0 || finding.from.length === 0 ? [{ ...finding, from }] : [];
  });
}

/** Terminals and editors open `file:12`. A URL stays whole, so that it can be clicked too. */
export function placeOf({ url, file, line }: Referrer): string {
  if (line === 0) return file ?? url;
  return file ? `${file}:${line}` : `${url} line ${line}`;
}

export function describeReferrer(referrer: Referrer): string {
  return placeOf(referrer) + (referrer.text && ` “${referrer.text}”`);
}

export function describeFinding({ message, fix }: Finding): string {
  return fix ? `${message}. Link to ${fix} instead` : message;
}
