import { chunks } from "../model/exports/chunks.ts";

/** A body that is written only as fast as it is read, each piece as it comes. */
export function streamOf(pieces: Iterator<string> | AsyncIterator<string>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(stream) {
      const { done, value } = await pieces.next();
      if (done) stream.close();
      else stream.enqueue(encoder.encode(value));
    },
  });
}

/** The same for a writer's many small pieces. */
export function textStream(pieces: Iterable<string>): ReadableStream<Uint8Array> {
  return streamOf(chunks(pieces));
}
