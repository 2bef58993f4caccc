// The one place where bytes become text.
import { labelToName, TextDecoder } from "@exodus/bytes/encoding.js";
import { ResultType, Sniffer } from "encoding-sniffer/sniffer";
import { Refusal } from "./problem.ts";

/** How far into its bytes each kind of text may name its encoding: by a byte order mark, an XML declaration or a `meta`. */
export const DECLARES_WITHIN = { plain: 3, xml: 128, html: Infinity };
type Syntax = keyof typeof DECLARES_WITHIN;

const CHARSET = /;\s*charset\s*=\s*["']?([^\s"';,]+)/i;
/** Browsers look for a `meta` in this many bytes, and then as far as the head goes. */
const PRESCAN = 1024;
/** The sniffer reads on to the end of what it is given, even once it knows. */
const STEP = 128;
const END_OF_HEAD = /<\/head>|<(body|main|nav|h1)[\s>]/i;
const utf8 = new TextDecoder();

export interface Decoded {
  text: string;
  encoding: string;
}

const charsetOf = (contentType = ""): string | undefined => CHARSET.exec(contentType)?.[1];

/** A byte order mark decides, then the Content-Type header, then what the text declares, and then `fallback`. */
function encodingOf(bytes: Uint8Array, syntax: Syntax, contentType?: string, fallback?: string): string {
  const maxBytes = Math.min(bytes.length, DECLARES_WITHIN[syntax]);
  const transportLayerEncodingLabel = charsetOf(contentType);
  const defaultEncoding = labelToName(fallback ?? "") ?? "UTF-8";
  const sniffer = new Sniffer({ maxBytes, transportLayerEncodingLabel, defaultEncoding });
  try {
    for (let end = STEP; end - STEP < maxBytes; end += STEP) {
      sniffer.write(bytes.subarray(end - STEP, end));
      if (sniffer.resultType <= ResultType.META_TAG) break;
      if (end % PRESCAN === 0 && END_OF_HEAD.test(utf8.decode(bytes.subarray(end - PRESCAN, end)))) break;
    }
  } catch {
    // A label of a hundred thousand letters overflows the sniffer's stack. It names no encoding.
  }
  // This stands for the encodings that the standard has given up, and has no decoder.
  return sniffer.encoding === "replacement" ? "UTF-8" : sniffer.encoding;
}

/** What a site sent. As in a browser, a byte that fits no character does not stop the reading. */
export function decode(bytes: Uint8Array, syntax: Syntax, contentType?: string, fallback?: string): Decoded {
  const encoding = encodingOf(bytes, syntax, contentType, fallback);
  return { text: new TextDecoder(encoding).decode(bytes), encoding };
}

/** For XML that is read as it arrives. Its declaration beats the header, which a server often fills in by default. */
export function xmlDecoder(start: Uint8Array, contentType?: string): InstanceType<typeof TextDecoder> {
  return new TextDecoder(encodingOf(start, "xml", undefined, charsetOf(contentType)));
}

/** A user's file. One in another encoding is refused, since a guess would change its addresses unseen. */
export function decodeFile(bytes: Uint8Array, contentType?: string): string {
  try {
    return new TextDecoder(encodingOf(bytes, "plain", contentType), { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(
      400,
      "This is not text in UTF-8 or UTF-16. Save it as UTF-8, or a spreadsheet as CSV UTF-8, and unpack an archive.",
    );
  }
}
