import ipaddr from "ipaddr.js";

/** Who is rate-limited: an IPv4 address, or an IPv6 /64, since one subscriber has all of its addresses. */
export function clientKey(address = ""): string {
  if (!ipaddr.isValid(address)) return "unknown";
  const parsed = ipaddr.process(address);
  if (!("parts" in parsed)) return parsed.toString();
  const prefix = parsed.parts.slice(0, 4).map((part) => part.toString(16));
  return `${prefix.join(":")}::/64`;
}
