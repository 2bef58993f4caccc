import { Refusal } from "../../model/problem.ts";
import { authIn, parseUrl, percentDecoded } from "../../model/url/parse-url.ts";

export const LONGEST_URL = 8192;

export interface Target {
  url: string;
  /** False if `https` is only our guess. */
  schemeGiven: boolean;
  /** The `user:password` that was typed in the address. */
  auth?: string;
  /** The fragment that was typed, if it names a page of an app, as `#/p/3` does. */
  route?: string;
}

const WEB_SCHEME = /^(https?):\/*/i;
/** A colon followed by a port, or by a password and `@`, belongs to a host. */
const OTHER_SCHEME = /^([a-z][a-z\d+-]*):(?!\d+(?:[/?#]|$))(?:\/\/|[^@]*$)|^(mailto):/i;
/** `#/` is the document itself. */
const ROUTE = /^#!?\/[^#]+/;

/** Reads an address as people type it. */
export function parseTarget(typed: string): Target {
  if (typed.length > LONGEST_URL) throw badAddress(`The address is longer than ${LONGEST_URL} characters.`);
  const text = unescaped(typed.trim()).replace(/^[<"'](.*)[>"']$/, "$1");
  if (text === "") throw badAddress("Give the address of a site, such as example.com.");

  const scheme = WEB_SCHEME.exec(text)?.[1];
  const other = scheme ? null : OTHER_SCHEME.exec(text);
  if (other) throw badAddress(`Only http and https addresses can be crawled, not ${other[1] ?? other[2]}:.`);
  const url = parseUrl(`${scheme ?? "https"}://${text.replace(WEB_SCHEME, "").replace(/^\/\//, "")}`);
  if (!url || text.match(/^\/(?!\/)/) || !/^(\[.*\]|[\w-]+(\.[\w-]+)*\.?)$/.test(url.hostname)) {
    const shown = text.replace(/^(https?:\/*)?.*@/is, "$1").slice(0, 100);
    throw badAddress(
      `"${shown}" is not a web address. Try one like example.com or https://example.com/docs/.`,
    );
  }

  const auth = authIn(url);
  const route = ROUTE.exec(url.hash)?.[0];
  url.username = url.password = url.hash = "";
  return { url: url.href, schemeGiven: scheme !== undefined, auth, route };
}

/** Escapes before the first slash come from encoding the address. Those after it are the path's own. */
function unescaped(text: string): string {
  return text
    .replace(/^[^/?]*/, percentDecoded)
    .replace(/(%20)+$/, "")
    .trim();
}

function badAddress(detail: string): Refusal {
  return new Refusal(400, detail, { field: "url" });
}
