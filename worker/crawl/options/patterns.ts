import { RE2JS } from "re2js";
import { readableUrl } from "../../model/url/readable-url.ts";
import { afterHost } from "../../model/url/scope.ts";

/** Users' patterns run in linear time, whatever they are. Throws if the syntax is wrong. */
export function compilePattern(source: string): (text: string) => boolean {
  const pattern = RE2JS.compile(source);
  return (text) => pattern.test(text);
}

type UrlTest = (url: string) => boolean;

/** A user types a name with its letters and spaces, and a URL has them as escapes. */
function compileForUrls(source: string): UrlTest {
  const test = compilePattern(source);
  return (url) => test(url) || (url.includes("%") && test(readableUrl(url).replaceAll("%20", " ")));
}

/**
 * Whether any pattern is found in a URL, or in its path and query alone, as `^/admin` is. A path
 * means one of the site's own, so that form is tried only where `isOnSite` holds.
 */
export function matchesAny(sources: string[], isOnSite: UrlTest = () => true): UrlTest {
  const tests = sources.map(compileForUrls);
  return (url) => tests.some((test) => test(url) || (isOnSite(url) && test(afterHost(url))));
}

/**
 * The same for links that all lie on one host. A mere word of its name, such as `shop` on
 * shop.example.com, would match every link, so it is looked for only in the path and query.
 */
export function matchesAnyOnHost(sources: string[], origin: string): UrlTest {
  const tests = sources.map((source): UrlTest => {
    const test = compileForUrls(source);
    const isWordOfHost = test(origin) && !/^\^|:\\?\//.test(source);
    return isWordOfHost ? (url) => test(afterHost(url)) : matchesAny([source]);
  });
  return (url) => tests.some((test) => test(url));
}

export type Span = [start: number, end: number];

/** Where a pattern matches in a text. Throws if the syntax is wrong. */
export function compileSearch(source: string, matchCase: boolean): (text: string) => Iterable<Span> {
  const pattern = RE2JS.compile(source, matchCase ? 0 : RE2JS.CASE_INSENSITIVE);
  return function* (text) {
    const matcher = pattern.matcher(text);
    while (matcher.find()) yield [matcher.start(), matcher.end()];
  };
}

/** What is wrong with a pattern's syntax, worded to follow its name. */
export function flawInPattern(source: string): string | undefined {
  try {
    compilePattern(source);
    return undefined;
  } catch (error) {
    const reason = (error as Error).message.replace("error parsing regexp: ", "");
    return `is not a regular expression that can be used (${reason})`;
  }
}
