import { percentDecoded } from "../../../worker/model/url/parse-url.ts";

/** What a rule does with a request: 3xx sends it to `to`, 200 serves what is there, and 4xx refuses it. */
export interface Routing {
  status: number;
  to: string;
}

/** One line of a `_redirects` file, as several static hosts read it. */
export interface RedirectRule extends Routing {
  /** Only a rule that names an origin is held to one. */
  origin: string | undefined;
  path: RegExp;
  /** The parameters that the request must have, each with a value or a `:placeholder`. */
  query: [name: string, value: string][];
  /** It applies even where there is a file. */
  isForced: boolean;
}

/** From, parameters, to, and a status. A line with conditions, such as `Country=de`, does not hold for everyone. */
const LINE =
  /^(https?:\/\/[^/\s]+)?(\/\S*)((?:\s+[\w.-]+=\S+)*)\s+([^\s=]+(?:\?\S*)?)(?:\s+([2-4]\d\d)(!)?)?(?:\s+#.*)?$/;

export function parseRedirects(text: string): RedirectRule[] {
  return text.split("\n").flatMap((line) => {
    const [, origin, from, parameters = "", to, status = "301", force] = LINE.exec(line.trim()) ?? [];
    if (!from || !to) return [];
    const query = [...new URLSearchParams(parameters.trim().replace(/\s+/g, "&"))];
    return { origin, path: patternOf(from), query, to, status: Number(status), isForced: force === "!" };
  });
}

/** The first rule that fits decides. A file that is there hides the rules that are not forced. */
export function routeOf(rules: RedirectRule[], address: string, hasFile: boolean): Routing | undefined {
  const url = new URL(address);
  const path = normalPath(url.pathname);
  for (const rule of rules) {
    const values = valuesFor(rule, url, path);
    if (!values || (hasFile && !rule.isForced)) continue;
    const written = rule.to.replace(/:([a-z_]\w*)/gi, (whole, name: string) => values.get(name) ?? whole);
    if (!URL.canParse(written, address)) continue;
    const to = new URL(written, url);
    if (rule.query.length === 0) to.search ||= url.search;
    // A last slash makes no difference to a match, so a rule that adds one also fits its own target.
    if (to.href !== address || rule.status >= 400) return { status: rule.status, to: to.href };
  }
  return undefined;
}

/** What a rule's placeholders stand for in a URL. Nothing if the rule does not fit. */
function valuesFor(rule: RedirectRule, url: URL, path: string): Map<string, string> | undefined {
  const match = (rule.origin ?? url.origin) === url.origin && rule.path.exec(path);
  if (!match) return undefined;
  const values = new Map(Object.entries(match.groups ?? {}).map(([name, value]) => [name, value ?? ""]));
  for (const [name, wanted] of rule.query) {
    const value = url.searchParams.get(name);
    if (value === null || (!wanted.startsWith(":") && value !== wanted)) return undefined;
    values.set(wanted.slice(1), encodeURIComponent(value));
  }
  return values;
}

/** Spells a path in one way, however much of it was percent-encoded. */
function normalPath(path: string): string {
  const segments = path.split("/").map((segment) => percentDecoded(segment));
  return segments.map((segment) => encodeURIComponent(segment).replaceAll("%3A", ":")).join("/");
}

/** A name can stand for only one part of a path, so a second `*` or `:name` is taken literally. */
function patternOf(from: string): RegExp {
  const names = new Set<string>();
  const source = normalPath(from)
    .replace(/\/$/, "")
    .replace(/\/\*$|\*|(?<=\/):[a-z_]\w*|[.()]/gi, (part) => {
      const name = part.startsWith(":") ? part.slice(1) : "splat";
      if (/[.()]/.test(part) || names.has(name)) return part.replace(/[*.()]/, "\\$&");
      names.add(name);
      if (part === "/*") return "(?:/(?<splat>.*))?";
      return part === "*" ? "(?<splat>.*)" : `(?<${name}>[^/]+)`;
    });
  return new RegExp(`^${source}/?$`);
}
