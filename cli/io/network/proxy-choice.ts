import { BlockList, isIP } from "node:net";

type Environment = Record<string, string | undefined>;

/** To a proxy these would mean its own machine, so browsers never send them there. */
const LOOPBACK = "localhost, 127.0.0.0/8, ::1";

const settingOf = (env: Environment, name: string): string =>
  (env[name] || env[name.toUpperCase()] || "").trim();

export function hasProxy(env: Environment): boolean {
  return Boolean(settingOf(env, "http_proxy") || settingOf(env, "https_proxy"));
}

/** Gives the function that names a URL's proxy, if it has one. The variables are read as curl reads them. */
export function proxyChooser(env: Environment): (url: URL) => string | undefined {
  const exceptions = `${LOOPBACK},${settingOf(env, "no_proxy")}`.toLowerCase().split(/[\s,]+/);
  const tests = exceptions.filter(Boolean).map(hostTest);
  const [plain, secure] = [settingOf(env, "http_proxy"), settingOf(env, "https_proxy")];
  return ({ protocol, hostname, port }) => {
    const proxy = protocol === "https:" ? secure : plain;
    const host = hostname.replace(/^\[|[\].]$/g, "");
    if (!proxy || tests.some((test) => test(host, port || (protocol === "https:" ? "443" : "80"))))
      return undefined;
    return proxy.includes("://") ? proxy : `http://${proxy}`;
  };
}

/** Takes `*`, a domain, an IP address or a CIDR range. A domain or an address may have a port. */
function hostTest(exception: string): (host: string, port: string) => boolean {
  const [, name = exception, onlyPort] = /^([^:]+|\[.+\]):(\d+)$/.exec(exception) ?? [];
  const isHost = rangeTest(name.replace(/[[\]]/g, "")) ?? domainTest(name.replace(/^\*?\.|\.$/g, ""));
  return (host, port) => isHost(host) && (onlyPort === undefined || onlyPort === port);
}

function domainTest(domain: string): (host: string) => boolean {
  return (host) => domain === "*" || host === domain || host.endsWith(`.${domain}`);
}

function rangeTest(range: string): ((host: string) => boolean) | undefined {
  const [, address = "", prefix] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  if (!isIP(address)) return undefined;
  const [family, bits] = isIP(address) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  const list = new BlockList();
  list.addSubnet(address, Math.min(Number(prefix ?? bits), bits), family);
  return (host) => list.check(host, family);
}
