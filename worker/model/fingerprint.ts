export const FNV_PRIME = 16_777_619;
const MURMUR_PRIME = 1_540_483_477;

/** 52 bits that stand for a text, so that 100,000 titles or URLs can be compared without being held. */
export function fingerprint(text: string): number {
  let low = text.length;
  let high = ~text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, FNV_PRIME);
    high = Math.imul(high ^ code, MURMUR_PRIME);
    high ^= high >>> 15;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}
