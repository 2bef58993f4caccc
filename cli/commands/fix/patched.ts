// A file's bytes after some edits. The rest of them are copied, never decoded and encoded again.

import { TextDecoder } from "@exodus/bytes/encoding.js";
import { type LinkingFile, type Spelling, writtenText } from "../../tracing/linking-file.ts";

export interface Edit {
  spelling: Spelling;
  text: string;
}

interface Splice {
  start: number;
  end: number;
  text: string;
}

/** A decoder holds back at most this many bytes of a character that is not yet whole. */
const MOST_HELD = 3;

/** Nothing if the bytes would not read as the edited text, which only an old encoding can cause. */
export function patched({ bytes, text, encoding }: LinkingFile, edits: Edit[]): Buffer | undefined {
  const splices = edits.map(smallestSplice).sort((a, b) => a.start - b.start);
  const byteAt = byteCounter(bytes, encoding);
  const pieces: Buffer[] = [];
  let meant = "";
  let [done, doneBytes] = [0, 0];
  for (const splice of splices) {
    pieces.push(bytes.subarray(doneBytes, byteAt(splice.start)), encoded(splice.text, encoding));
    meant += text.slice(done, splice.start) + splice.text;
    [done, doneBytes] = [splice.end, byteAt(splice.end)];
  }
  const result = Buffer.concat([...pieces, bytes.subarray(doneBytes)]);
  return new TextDecoder(encoding).decode(result) === meant + text.slice(done) ? result : undefined;
}

/** What the old text and the new begin and end with stays as it is, so it need not be encoded. */
function smallestSplice({ spelling, text }: Edit): Splice {
  const { start, end } = spelling;
  const [old, now] = [[...writtenText(spelling)], [...text]];
  const shortest = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === now[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const lengthOf = (from: number, to?: number): number => old.slice(from, to).join("").length;
  return {
    start: start + lengthOf(0, head),
    end: end - lengthOf(old.length - tail),
    text: now.slice(head, now.length - tail).join(""),
  };
}

/** Gives the byte at which an offset of the text lies. The offsets must rise. */
function byteCounter(bytes: Buffer, encoding: string): (offset: number) => number {
  const decoder = new TextDecoder(encoding);
  let [read, length] = [0, 0];
  return (offset) => {
    while (length < offset && read < bytes.length) {
      // No byte gives more than one unit of text, so this step cannot pass the offset.
      const step = Math.max(1, offset - length - MOST_HELD);
      length += decoder.decode(bytes.subarray(read, read + step), { stream: true }).length;
      read += step;
    }
    return read;
  };
}

/** In any other encoding, new text is ASCII. */
function encoded(text: string, encoding: string): Buffer {
  if (!encoding.startsWith("UTF-16")) return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  return encoding === "UTF-16BE" ? bytes.swap16() : bytes;
}
