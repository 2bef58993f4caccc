import { chunks, PAUSE } from "../model/exports/chunks.ts";

type Piece = string | Uint8Array;

/** A quick reader never lets a stream wait, so other requests get their turn after so many bytes. */
const BYTES_PER_PAUSE = 250_000;

/** A body that is written only as fast as it is read, each piece as it comes. */
export function streamOf(pieces: Iterator<Piece> | AsyncIterator<Piece>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  let sincePause = 0;
  async function pause(): Promise<void> {
    sincePause = 0;
    await scheduler.wait(1);
  }
  return new ReadableStream({
    async pull(stream) {
      if (sincePause >= BYTES_PER_PAUSE) await pause();
      let next = await pieces.next();
      for (; next.value === PAUSE; next = await pieces.next()) await pause();
      if (next.done) return stream.close();
      sincePause += next.value.length;
      stream.enqueue(typeof next.value === "string" ? encoder.encode(next.value) : next.value);
    },
  });
}

/** Like `streamOf`, but first joins many small pieces into larger chunks. */
export function textStream(pieces: Iterable<string>): ReadableStream<Uint8Array> {
  return streamOf(chunks(pieces));
}

/** Writes each value as a line of JSON. */
export function jsonLines(values: Iterable<unknown> | AsyncIterable<unknown>): ReadableStream<Uint8Array> {
  async function* lines(): AsyncGenerator<string> {
    for await (const value of values) yield `${JSON.stringify(value)}\n`;
  }
  return streamOf(lines());
}
