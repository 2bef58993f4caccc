import { Refusal } from "../../../model/problem.ts";
import { tidy } from "../../../model/text.ts";
import { type Address, resolver } from "../../parse/resolve.ts";

const LONGEST_SHOWN = 500;
const SCHEME = /^https?:\/*/i;
const HOST =
  /^(?:(?:[\p{L}\d_-]+\.)+\p{L}[\p{L}\d-]+\.?|\d+(?:\.\d+){3}|localhost|\[[\da-f:]+\]|[\w-]+(?=:\d))(?::\d+)?(?:[/?#]|$)/iu;
const NOT_WEB = /^(mailto|tel|sms|s?ftp|file|data|javascript|wss?):/i;

const resolve = resolver("https://list.invalid/");

export interface TypedAddress extends Address {
  /** `https` is only our guess. */
  guessed?: true;
}

/** Without the bullets, quotes, invisible characters and comments that come with pasting. */
export function bare(typed: string): string {
  const text = typed.replace(/[\u200b-\u200f\u2060\ufeff]/g, "").trim();
  const [uncommented = ""] = text.replace(/^([-*•]|\d+[.)])\s+/, "").split(/\s#(?:\s|$)/, 1);
  return uncommented
    .trim()
    .replace(/^[<"'“](.*?)[>"'”]?$/, "$1")
    .trim();
}

export function looksLikeAddress(typed: string): boolean {
  const text = bare(typed);
  return /^([a-z]+:\/\/|https?:|\/[^\s])/i.test(text) || HOST.test(text) || text === "/";
}

/** An entry of a list. Nothing for an address that is not of the web, such as `mailto:`. */
export function typedAddress(typed: string, base: string | undefined): TypedAddress | undefined {
  const text = bare(typed);
  if (NOT_WEB.test(text)) return undefined;
  if (SCHEME.test(text)) return withoutPassword(resolve(text.replace(/^(https?):\/*/i, "$1://")));

  const host = text.replace(/^\/\//, "");
  // Beside a base, `about.html` is a page, though it could be a host.
  const isPath =
    /^\.{0,2}\/(?!\/)/.test(text) || (base && !/^www\.|^\/\/|:/.test(text) && isFileOrWord(text));
  if (isPath && base) return resolver(base)(text);
  if (isPath)
    throw new Refusal(400, `"${tidy(text, 100)}" is a path. Say which site it is on with --base URL.`);
  const address = HOST.test(host) ? resolve(`https://${host}`) : undefined;
  if (address && !address.invalid) return { ...address, guessed: true };
  return withoutPassword({ url: tidy(text, LONGEST_SHOWN), fragment: "", invalid: true });
}

function isFileOrWord(text: string): boolean {
  return !HOST.test(text) || /^[^/]*\.(x?html?|php|aspx?|pdf)([?#]|$)/i.test(text);
}

function withoutPassword(address: Address | undefined): Address | undefined {
  return address?.invalid ? { ...address, url: address.url.replace(/[^/]*:[^/]*@/, "") } : address;
}
