// The text of a file that is no page. A crawl never fetches these, so they are read only when one is asked for.

import type { AskedText } from "../../model/content/asked-text.ts";
import { decode } from "../../model/decode.ts";
import { cleaned, tidy } from "../../model/text.ts";
import type { Answer } from "../http/client.ts";
import type { Session } from "../visit/session.ts";
import { readPdf } from "./pdf.ts";

type FileReader = (bytes: Uint8Array, answer: Answer, session: Session) => AskedText | Promise<AskedText>;

/** A PDF's signature stands within this many bytes, and a binary file has a zero among them. */
const SNIFFED_LENGTH = 1024;
const LONGEST_TITLE = 300;

/** By media type. The first row that matches holds. */
const READERS: [type: RegExp, read: FileReader][] = [
  [/[/-]pdf$/, readPdfFile],
  [/^text\/|[/+-](json|xml|ya?ml|toml|markdown)$/, readTextFile],
  // A server gives one of these to a file whose extension it does not know, as often `.md`.
  [/^$|octet-stream$|download$/, readUnknownFile],
];

export const isFileType = (type: string): boolean => READERS.some(([pattern]) => pattern.test(type));

export async function readFile(answer: Answer, session: Session): Promise<AskedText> {
  const [, read] = READERS.find(([pattern]) => pattern.test(answer.type)) ?? [];
  if (!read) return { unreadable: "This is no page, text file or PDF, so it has no text to read." };
  const file = await read(answer.body ?? new Uint8Array(), answer, session);
  if ("unreadable" in file) return file;
  const text = cleaned(file.text.replace(/\r\n?|\f/g, "\n"));
  return { ...file, text, title: tidy(file.title ?? "", LONGEST_TITLE) };
}

function readTextFile(bytes: Uint8Array, { header }: Answer): AskedText {
  const { text } = decode(bytes, "plain", header("content-type"));
  if (text.slice(0, SNIFFED_LENGTH).includes("\0"))
    return { unreadable: "This is a binary file, so it has no text to read." };
  // Markdown begins with its title, after any front matter.
  const title = /^(?:---\r?\n.*?\n---)?\s*# ([^\n]*)/s.exec(text.slice(0, SNIFFED_LENGTH))?.[1];
  return { subject: "The file", text, title };
}

async function readPdfFile(bytes: Uint8Array, { truncated }: Answer, session: Session): Promise<AskedText> {
  // A PDF's index is at its end.
  if (truncated) {
    const { limits, options } = session;
    const bounds = `${limits.bodyBytes / 1_000_000} MB and ${options.timeout} s`;
    return { unreadable: `This PDF did not arrive whole within ${bounds}, so it cannot be read.` };
  }
  return readPdf(bytes, session);
}

function readUnknownFile(bytes: Uint8Array, answer: Answer, session: Session): ReturnType<FileReader> {
  const isPdf = decode(bytes.subarray(0, SNIFFED_LENGTH), "plain").text.trimStart().startsWith("%PDF-");
  return isPdf ? readPdfFile(bytes, answer, session) : readTextFile(bytes, answer);
}
