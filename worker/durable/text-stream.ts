import { chunks } from "../model/chunks.ts";

/** A body that is written only as fast as it is read. */
export function textStream(pieces: Iterable<string>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  const iterator = chunks(pieces);
  return new ReadableStream({
    pull(stream) {
      const { done, value } = iterator.next();
      if (done) stream.close();
      else stream.enqueue(encoder.encode(value));
    },
  });
}
