/** How gzip and zstd begin. */
const SIGNATURES = [
  [0x1f, 0x8b, 0x08],
  [0x28, 0xb5, 0x2f, 0xfd],
];

/** Every transport undoes these. */
const UNDONE = /^(gzip|br|deflate|identity)$/;

const SNIFFED_BYTES = 512;

/** Text has none of these control characters. UTF-16 has zeros, and ISO-2022-JP has escapes. */
const isBinary = (byte: number): boolean => (byte > 0 && byte < 9) || (byte > 13 && byte < 27);

/**
 * Whether a body that should be text is still compressed. An unknown Content-Encoding alone does not
 * say so, since some servers put a charset there, and browsers ignore it.
 */
export function isCompressed(body: Uint8Array, encoding = "identity"): boolean {
  if (SIGNATURES.some((signature) => signature.every((byte, at) => body[at] === byte))) return true;
  return !UNDONE.test(encoding) && body.subarray(0, SNIFFED_BYTES).some(isBinary);
}
