import { append } from "../../../worker/model/lists.ts";
import { percentDecoded } from "../../../worker/model/url/parse-url.ts";
import type { StaticHost } from "../../options/static-host.ts";

/** What a rule does with a request: 3xx sends it to `to`, 200 serves what is there, and 4xx refuses it. */
export interface Routing {
  status: number;
  to: string;
}

/** One line of a `_redirects` file. */
export interface RedirectRule extends Routing {
  /** Only a rule that names an origin is held to one. */
  origin?: string;
  path: RegExp;
  /** Its path as it is written, if it fits no other. */
  address?: string;
  /** The segments of its path before the first that has a `*`, with `ANY` for each that has a placeholder. */
  segments: string[];
  /** The parameters that the request must have, each with a value or a `:placeholder`. */
  query: [name: string, value: string][];
  /** It applies even where there is a file. */
  isForced: boolean;
  /** It applies even to its own target. */
  mayLoop: boolean;
}

export interface Redirects {
  /** Each with its place in the order, by its `keyOf`. A site may have thousands. */
  rules: Map<string, [place: number, RedirectRule][]>;
  /** The few ways in which the rules' segments are arranged: how many there are, and which are `ANY`. */
  shapes: boolean[][];
  /** The numbers of the lines that are not obeyed. */
  ignored: number[];
}

/** Reads a file's lines in their order. It gives nothing for one that is not obeyed. */
type LineReader = (line: string) => RedirectRule | undefined;

/** From, parameters, to, and a status. A line with conditions, such as `Country=de`, does not hold for everyone. */
const NETLIFY_LINE =
  /^(https?:\/\/[^/\s]+)?(\/\S*)((?:\s+[\w.-]+=\S+)*)\s+([^\s=]+(?:\?\S*)?)(?:\s+([2-4]\d\d)(!)?)?$/;
/** From, to, and a status. A query or a fragment in the first counts for nothing. */
const CLOUDFLARE_LINE = /^(?!https?:)\/?([^\s?#]*)\S*\s+((?:\/|https:\/\/)\S*)(?:\s+(200|30[12378]))?$/;

/** No segment of a normal path is this. */
const ANY = ":";

const CLOUDFLARE_LIMITS = { staticRules: 2000, dynamicRules: 100, characters: 1000 };

export function parseRedirects(text: string, host: StaticHost, has404Page: boolean): Redirects {
  const read = host === "netlify" ? netlifyRule : cloudflareReader(has404Page);
  const rules: RedirectRule[] = [];
  const ignored: number[] = [];
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = written.replace(/(^|\s)#.*/, "").trim();
    const rule = line && read(line);
    if (rule) rules.push(rule);
    else if (line) ignored.push(index + 1);
  }
  // On Cloudflare only an app's fallback is not forced, and it comes after every rule.
  if (host === "cloudflare") rules.sort((a, b) => Number(b.isForced) - Number(a.isForced));
  const byKey: Redirects["rules"] = new Map();
  const shapes = new Map<string, boolean[]>();
  for (const [place, rule] of rules.entries()) {
    append(byKey, keyOf(rule), [place, rule]);
    const shape = rule.segments.map((segment) => segment === ANY);
    shapes.set(shape.join(), shape);
  }
  return { rules: byKey, shapes: [...shapes.values()], ignored };
}

/** A last slash makes no difference to a match, so a rule that adds one fits its own target, and must not loop. */
function netlifyRule(line: string): RedirectRule | undefined {
  const [, origin, from, parameters = "", to, status = "301", force] = NETLIFY_LINE.exec(line) ?? [];
  if (!from || !to) return undefined;
  const query = [...new URLSearchParams(parameters.trim().replace(/\s+/g, "&"))];
  const source = patternOf(from.replace(/\/$/, ""), /\/\*$|\*|(?<=\/):[a-z_]\w*/);
  const path = new RegExp(`^${source}/?$`);
  return {
    origin,
    path,
    address: origin || query.length > 0 ? undefined : addressOf(from),
    segments: segmentsOf(from),
    query,
    to,
    status: Number(status),
    isForced: force === "!",
    mayLoop: false,
  };
}

/** Cloudflare counts every rule from the first `*` or placeholder on as dynamic. */
function cloudflareReader(has404Page: boolean): LineReader {
  let [staticRules, dynamicRules] = [0, 0];
  return (line) => {
    const [, start, to, status = "302"] = CLOUDFLARE_LINE.exec(line) ?? [];
    if (start === undefined || !to || line.length > CLOUDFLARE_LIMITS.characters) return undefined;
    const from = `/${start}`;
    const isWithinLimit =
      dynamicRules > 0 || /\*|:[a-z]/i.test(from)
        ? ++dynamicRules <= CLOUDFLARE_LIMITS.dynamicRules
        : ++staticRules <= CLOUDFLARE_LIMITS.staticRules;
    if (!isWithinLimit || (status === "200" && !to.startsWith("/"))) return undefined;

    const path = new RegExp(`^${patternOf(from, /\*|:[a-z]\w*/)}$`);
    const rule = {
      path,
      address: addressOf(from),
      segments: segmentsOf(from),
      query: [],
      to,
      status: Number(status),
      isForced: true,
      mayLoop: true,
    };
    // Cloudflare takes these for loops, since it redirects an index page to its folder.
    if (!/\/\*?$/.test(from) || !/^(\/.*)?\/index(\.html)?$/.test(to)) return rule;
    // Without a 404 page it serves the start page for whatever has no file, as this rule would.
    const isAppFallback = from === "/*" && to === "/index.html" && status === "200" && !has404Page;
    return isAppFallback ? { ...rule, isForced: false } : undefined;
  };
}

/** The first rule that fits decides. A file that is there hides the rules that are not forced. */
export function routeOf(
  { rules, shapes }: Redirects,
  address: string,
  hasFile: boolean,
): Routing | undefined {
  const url = new URL(address);
  const path = normalPath(url.pathname);
  const candidates = keysOf(path, url, shapes).flatMap((key) => rules.get(key) ?? []);
  for (const [, rule] of candidates.sort(([a], [b]) => a - b)) {
    const values = valuesFor(rule, url, path);
    if (!values || (hasFile && !rule.isForced)) continue;
    const written = rule.to.replace(/:([a-z_]\w*)/gi, (whole, name: string) => values.get(name) ?? whole);
    if (!URL.canParse(written, address)) continue;
    const to = new URL(written, url);
    if (rule.query.length === 0) to.search ||= url.search;
    if (to.href !== address || rule.mayLoop || rule.status >= 400)
      return { status: rule.status, to: to.href };
  }
  return undefined;
}

const addressOf = (from: string): string | undefined => (/[*:?]/.test(from) ? undefined : from);

function segmentsOf(from: string): string[] {
  const written = from.replace(/\/[^/*]*\*.*|\/$/, "").split("/");
  return written.map((segment) => (segment.includes(":") ? ANY : normalPath(segment)));
}

/** What a URL must have for a rule to fit it: its origin, the start of its path, and one parameter with a value. */
function keyOf({ origin = "", segments, query }: RedirectRule): string {
  const fixed = query.find(([, value]) => !value.startsWith(":"));
  return origin + segments.join("/") + (fixed ? `?${fixed.join("=")}` : "");
}

function keysOf(path: string, { origin, searchParams }: URL, shapes: Redirects["shapes"]): string[] {
  const segments = path.split("/");
  const prefixes = shapes
    .filter(({ length }) => length <= segments.length)
    .map((shape) => shape.map((isAny, at) => (isAny ? ANY : segments[at])).join("/"))
    .flatMap((prefix) => [prefix, origin + prefix]);
  const parameters = ["", ...Array.from(searchParams, (pair) => `?${pair.join("=")}`)];
  return prefixes.flatMap((prefix) => parameters.map((parameter) => prefix + parameter));
}

/** What a rule's placeholders stand for in a URL. Nothing if the rule does not fit. */
function valuesFor(rule: RedirectRule, url: URL, path: string): Map<string, string> | undefined {
  const match = (rule.origin ?? url.origin) === url.origin && rule.path.exec(path);
  if (!match) return undefined;
  const values = new Map(Object.entries(match.groups ?? {}).map(([name, value]) => [name, value ?? ""]));
  for (const [name, wanted] of rule.query) {
    const value = url.searchParams.get(name);
    if (value === null || (!wanted.startsWith(":") && value !== wanted)) return undefined;
    if (wanted.startsWith(":")) values.set(wanted.slice(1), encodeURIComponent(value));
  }
  return values;
}

/** Spells a path in one way, however much of it was percent-encoded. */
function normalPath(path: string): string {
  const segments = path.split("/").map((segment) => percentDecoded(segment));
  return segments.map((segment) => encodeURIComponent(segment)).join("/");
}

/**
 * A name can stand for only one part of a path, so a second `*` or `:name` is taken literally. So is one that
 * is percent-encoded.
 */
function patternOf(path: string, wildcard: RegExp): string {
  const names = new Set<string>();
  const parts = path.split(new RegExp(`(${wildcard.source})`, "i")).map((part, at) => {
    const name = part.startsWith(":") ? part.slice(1) : "splat";
    if (at % 2 === 0 || names.has(name)) return normalPath(part).replace(/[*.()]/g, "\\$&");
    names.add(name);
    if (part === "/*") return "(?:/(?<splat>.*))?";
    return part === "*" ? "(?<splat>.*)" : `(?<${name}>[^/]+)`;
  });
  return parts.join("");
}
