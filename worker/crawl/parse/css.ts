import { type CSSToken, TokenType, tokenizer } from "@csstools/css-tokenizer";
import { decode } from "../../model/decode.ts";
import { kindByName } from "../../model/graph/resources.ts";
import type { LinkKind } from "../../model/store/entry.ts";
import { RuleScan } from "./css-rules.ts";
import { MOST_REPEATS, resolveLinks, type WrittenLink } from "./found-links.ts";
import { lineCounter } from "./lines.ts";
import type { AnswerFacts, ParsedBody } from "./parsed-body.ts";
import { resolver } from "./resolve.ts";

const MAY_HOLD_URLS = /url\(|@import|image-set\(/i;
/** A rule that could be read as ASCII is not in UTF-16, whatever it says. */
const CHARSET_RULE = /^@charset "(?!utf-16)([^"]+)";/i;

export function readCss(bytes: Uint8Array, { url, headers }: AnswerFacts): ParsedBody {
  const declared = CHARSET_RULE.exec(decode(bytes.subarray(0, 64), "plain").text)?.[1];
  const { text } = decode(bytes, "plain", headers["content-type"], declared);
  const [rules, resolve] = [new RuleScan(), resolver(url)];
  const links = resolveLinks(cssLinks(text, 1, rules), resolve, MOST_REPEATS);
  const styles = rules.styles(resolve);
  return { content: styles ? { styles } : {}, links };
}

/** The URLs in a stylesheet, a `style` element or a `style` attribute that starts on `firstLine`. */
export function* cssLinks(css: string, firstLine = 1, rules?: RuleScan): Generator<WrittenLink> {
  if (!rules && !MAY_HOLD_URLS.test(css)) return;
  const lineAt = lineCounter(css);
  const tokens = tokenizer({ css });
  const functions: string[] = [];
  let atRule = "";

  while (!tokens.endOfFile()) {
    const token = tokens.nextToken();
    const [type, , offset] = token;
    rules?.read(token);
    if (type === TokenType.AtKeyword) atRule = nameOf(token);
    else if (type === TokenType.Semicolon || type === TokenType.OpenCurly) atRule = "";
    else if (type === TokenType.Function || type === TokenType.OpenParen) functions.push(nameOf(token));
    else if (type === TokenType.CloseParen) functions.pop();
    if (type !== TokenType.URL && type !== TokenType.String) continue;

    const within = functions.at(-1);
    const isUrl = type === TokenType.URL || (within ? /^url$|image-set$/.test(within) : atRule === "import");
    const href = token[4].value;
    const loads = atRule === "" || atRule === "import";
    if (!isUrl || !loads || href.trim() === "" || href.startsWith("#")) continue;
    const kind = kindOf(href, atRule);
    if (kind === "image") rules?.addImage(href);
    yield { href, kind, line: firstLine + lineAt(offset) - 1, text: "" };
  }
}

function nameOf(token: CSSToken): string {
  return token[1].replace(/^@|\($/g, "").toLowerCase();
}

function kindOf(href: string, atRule: string): LinkKind {
  if (atRule === "import") return "stylesheet";
  return kindByName(href) === "font" ? "font" : "image";
}
