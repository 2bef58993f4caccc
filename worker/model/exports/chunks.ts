const CHUNK_LENGTH = 65_536;

/** What a writer yields in the midst of long work, so that a server can answer other requests. */
export const PAUSE = "";

/** Joins a writer's small pieces into chunks that are worth a system call. */
export function* chunks(pieces: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const piece of pieces) {
    if (piece === PAUSE) yield PAUSE;
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  if (chunk) yield chunk;
}
