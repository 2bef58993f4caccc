import type { IncomingMessage } from "node:http";
import { pipeline, type Transform } from "node:stream";
import { constants, createBrotliDecompress, createGunzip, createInflate, type ZlibOptions } from "node:zlib";
import { DecodingError, type Incoming } from "../../../worker/crawl/http/transport.ts";

/** A body that stops short still gives what it has, as in a browser. */
const lenient = (): ZlibOptions => ({ finishFlush: constants.Z_SYNC_FLUSH });

const DECODERS = new Map<string, () => Transform>([
  ["gzip", () => createGunzip(lenient())],
  ["x-gzip", () => createGunzip(lenient())],
  ["deflate", () => createInflate(lenient())],
  ["br", () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);

/** The codes of zlib's and brotli's errors. */
const DECODER_ERROR = /^(Z_|ERR__ERROR_)/;

export function incoming(response: IncomingMessage): Incoming {
  const { statusCode = 0, headers } = response;
  const header = (name: string): string | undefined => {
    const value = headers[name]?.toString();
    return name === "location" && value ? Buffer.from(value, "latin1").toString() : value;
  };
  return {
    kind: "incoming",
    status: statusCode,
    header,
    headerNames: () => Object.keys(headers),
    setCookies: headers["set-cookie"] ?? [],
    body() {
      const decoder = DECODERS.get(header("content-encoding")?.toLowerCase() ?? "");
      return decoder ? decoded(response, decoder()) : response;
    },
  };
}

async function* decoded(response: IncomingMessage, decoder: Transform): AsyncGenerator<Uint8Array> {
  try {
    yield* pipeline(response, decoder, () => {});
  } catch (error) {
    throw DECODER_ERROR.test(String((error as NodeJS.ErrnoException).code)) ? new DecodingError() : error;
  }
}
