import dns from "node:dns";
import type { LookupFunction } from "node:net";

/** A label of over 63 characters makes no host name. */
const UNDER_LOCALHOST = /^([^.]{1,63}\.)+localhost\.?$/;

/**
 * Names under `.localhost` mean this machine (RFC 6761), though many systems' resolvers do not know it.
 * IPv4 comes first, since a network that silently drops IPv6 is far more common than the reverse.
 */
export const lookup: LookupFunction = (hostname, options, callback) =>
  dns.lookup(
    UNDER_LOCALHOST.test(hostname) ? "localhost" : hostname,
    { ...options, verbatim: false },
    callback,
  );
