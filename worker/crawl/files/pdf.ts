// A PDF's text, through PDF.js. That is large, so it is loaded only when a PDF is read.

import type { PDFDocumentProxy, PDFPageProxy, TextItem } from "unpdf/pdfjs";
import type { AskedText } from "../../model/content/asked-text.ts";
import { decode } from "../../model/decode.ts";
import { counted } from "../../model/text.ts";
import type { Session } from "../visit/session.ts";

const MOST_PAGES = 500;
const MOST_CHARACTERS = 2_000_000;
const LONGEST_MS = 15_000;
const MOST_UNPACKED_BYTES = 30_000_000;
/** A smaller stream cannot unpack to much. */
const SMALLEST_WEIGHED_STREAM = 2000;
const SLICE_BYTES = 8192;
/** How far before a stream its dictionary is looked for. */
const DICTIONARY_LENGTH = 500;
/** Lines that lie further apart than this many times the size of their type are in different paragraphs. */
const PARAGRAPH_GAP = 1.7;

const NO_TEXT = "may be scanned, or use fonts that do not name their characters";

export async function readPdf(bytes: Uint8Array, session: Session): Promise<AskedText> {
  if (await unpacksToTooMuch(bytes, session))
    return {
      unreadable: `This PDF unpacks to over ${MOST_UNPACKED_BYTES / 1_000_000} MB, so it is not read.`,
    };
  const { getDocument } = await loadPdfJs();
  // PDF.js takes the buffer that it is given, which may hold more than this body.
  const loading = getDocument({ data: new Uint8Array(bytes), verbosity: 0, useSystemFonts: true });
  try {
    return await readPages(await loading.promise, session);
  } catch (error) {
    const isLocked = (error as Error).name === "PasswordException";
    const state = isLocked ? "is encrypted with a password" : "is damaged, or is no PDF";
    return { unreadable: `This PDF ${state}, so it cannot be read.` };
  } finally {
    await loading.destroy();
  }
}

function loadPdfJs(): Promise<typeof import("unpdf/pdfjs")> {
  // It adds a method to `Iterator` as it loads, and Node 20 has no such name.
  const prototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  (globalThis as { Iterator?: object }).Iterator ??= Object.assign(function Iterator() {}, { prototype });
  return import("unpdf/pdfjs");
}

async function readPages(pdf: PDFDocumentProxy, session: Session): Promise<AskedText> {
  const until = session.clock.now() + LONGEST_MS;
  let characters = 0;
  let isStopped = false;
  async function mayGoOn(read: number): Promise<boolean> {
    // PDF.js never waits, so without this a server would answer nobody else, and its clock would stand still.
    await session.sleep(0);
    characters += read;
    isStopped = characters > MOST_CHARACTERS || session.clock.now() > until || !!session.interruption;
    return !isStopped;
  }
  const pages: string[] = [];
  while (pages.length < Math.min(pdf.numPages, MOST_PAGES) && (await mayGoOn(0))) {
    // PDF.js gives as much at a time as it could read in a moment, which may be far more than there is room for.
    const room = MOST_CHARACTERS - characters;
    const reading = pdf.getPage(pages.length + 1).then((page) => textOfPage(page, mayGoOn));
    // One damaged page does not spoil the others.
    pages.push((await reading.catch(() => "")).slice(0, room));
  }

  const blank = pages.filter((text) => text === "").length;
  if (blank === pages.length && isStopped) return { unreadable: "This PDF takes too long to read." };
  if (blank === pages.length) return { unreadable: `This PDF has no text that can be read. It ${NO_TEXT}.` };
  const notes: string[] = [];
  if (isStopped || pages.length < pdf.numPages)
    notes.push(`The PDF is too long to be read whole, so the text ends at page ${pages.length}.`);
  if (blank > 0) notes.push(`No text was found on ${counted(blank, "page")}, which ${NO_TEXT}.`);
  const { Title } = (await pdf.getMetadata()).info as { Title?: string };
  return {
    subject: `The PDF, of ${counted(pdf.numPages, "page")},`,
    text: pages.flatMap((text, at) => (text ? `## Page ${at + 1}\n\n${text}` : [])).join("\n\n"),
    title: Title,
    notes,
  };
}

/** A page's lines and paragraphs. They come a piece at a time, since one page may have no end of them. */
async function textOfPage(page: PDFPageProxy, mayGoOn: (read: number) => Promise<boolean>): Promise<string> {
  const pieces = (page.streamTextContent() as ReadableStream<{ items: TextItem[] }>).getReader();
  let text = "";
  let last: TextItem | undefined;
  let isNewLine = false;
  for (let piece = await pieces.read(); !piece.done; piece = await pieces.read()) {
    const { length } = text;
    for (const item of piece.value.items) {
      if (item.str.trim()) {
        if (last && isNewLine) text += isNewParagraph(last, item) ? "\n\n" : "\n";
        [last, isNewLine] = [item, false];
      }
      if (!isNewLine) text += item.str;
      isNewLine ||= item.hasEOL;
    }
    if (await mayGoOn(text.length - length)) continue;
    // PDF.js must be given an Error here, and throws if it had come to the page's end already.
    await pieces.cancel(new Error("Enough was read")).catch(() => {});
  }
  page.cleanup();
  return text.trim();
}

function isNewParagraph(before: TextItem, after: TextItem): boolean {
  const gap = Math.abs(before.transform[5] - after.transform[5]);
  return gap > PARAGRAPH_GAP * Math.max(before.height, after.height);
}

/** PDF.js unpacks each stream whole and cannot be stopped while it does, so they are weighed first. It leaves images packed. */
async function unpacksToTooMuch(bytes: Uint8Array, session: Session): Promise<boolean> {
  const { text } = decode(bytes, "plain", "; charset=latin1");
  let unpacked = 0;
  for (const match of text.matchAll(/(?<=(?<!end)stream\r?\n).*?(?=\r?\n?endstream|$)/gs)) {
    const [from, to] = [match.index, match.index + match[0].length];
    const dictionary = text
      .slice(Math.max(from - DICTIONARY_LENGTH, 0), from)
      .split("endobj")
      .at(-1);
    if (to - from < SMALLEST_WEIGHED_STREAM || /\/Subtype\s*\/Image/.test(dictionary ?? "")) continue;
    const packed = inSlices(bytes.subarray(from, to), session);
    try {
      for await (const chunk of packed.pipeThrough(new DecompressionStream("deflate"))) {
        unpacked += chunk.length;
        if (unpacked > MOST_UNPACKED_BYTES) return true;
      }
    } catch {
      // The stream was not packed in this way, or it has ended.
    }
  }
  return false;
}

/** workerd unpacks at once all that it is given, so each slice waits until the one before has been counted. */
function inSlices(bytes: Uint8Array, session: Session): ReadableStream {
  let at = 0;
  return new ReadableStream({
    async pull(stream) {
      if (at > 0) await session.sleep(0);
      if (at >= bytes.length) return stream.close();
      stream.enqueue(bytes.subarray(at, at + SLICE_BYTES));
      at += SLICE_BYTES;
    },
  });
}
