// This file and its libraries are loaded only when a request has a proxy.

import type { Agent, AgentOptions } from "node:http";
import type { RequestOptions } from "node:https";
import type { Socket } from "node:net";
import { checkServerIdentity } from "node:tls";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import type { Halt } from "../../../worker/crawl/http/clock.ts";
import { parseUrl, percentDecoded } from "../../../worker/model/url/parse-url.ts";
import { ProxyError } from "./failures.ts";

type ProxyAgent = Agent & Pick<HttpsProxyAgent<string>, "connect" | "connectOpts">;

/** Node hands a request's options on to its agent. */
interface Abandonable {
  abandoned?: Halt;
}

/** Gives the options that send a request through a proxy. Gives nothing if that has no usable address. */
export type ProxyRouter = (
  proxy: string,
  url: URL,
  abandoned: Halt,
) => (RequestOptions & Abandonable) | undefined;

export function proxyRouter(connections: (secure: boolean) => AgentOptions): ProxyRouter {
  const agents = new Map<string, ProxyAgent>();
  return (proxy, url, abandoned) => {
    const key = `${url.protocol}${proxy}`;
    const agent = agents.get(key) ?? agentFor(proxy, url, connections);
    if (!agent) return undefined;
    agents.set(key, agent);
    // The library would take a path that starts with two slashes for another host.
    if (url.protocol === "http:") return { agent, abandoned, path: url.href };
    // Inside a tunnel, Node would hold the certificate of an IP address to the proxy's name.
    const host = url.hostname.replace(/[[\]]/g, "");
    return { agent, abandoned, checkServerIdentity: (_, peer) => checkServerIdentity(host, peer) };
  };
}

function agentFor(
  proxy: string,
  url: URL,
  connections: (secure: boolean) => AgentOptions,
): ProxyAgent | undefined {
  const address = parseUrl(proxy);
  if (!address || !/^https?:$/.test(address.protocol)) return undefined;
  // The libraries throw at a percent sign that starts no escape.
  address.username = encodeURIComponent(percentDecoded(address.username));
  address.password = encodeURIComponent(percentDecoded(address.password));
  const Kind = url.protocol === "https:" ? HttpsProxyAgent : HttpProxyAgent;
  return watched(new Kind(address, connections(address.protocol === "https:")));
}

/** Tells the proxy's failures from the site's, and hangs up on a proxy that keeps an abandoned request waiting. */
function watched(agent: ProxyAgent): ProxyAgent {
  const connect = agent.connect.bind(agent);
  agent.connect = async (
    request: Parameters<typeof connect>[0],
    options: Parameters<typeof connect>[1] & Abandonable,
  ): Promise<Socket> => {
    // The socket outlives this request, so its signal follows the request only while it connects.
    const waiting = new AbortController();
    const stopListening = options.abandoned?.listen(() => waiting.abort());
    Object.assign(agent.connectOpts, { signal: waiting.signal });

    let status = 200;
    request.once("proxyConnect", ({ statusCode }) => {
      status = statusCode;
    });
    const socket = await connect(request, options).catch(() => undefined);
    stopListening?.();
    if (!socket) throw new ProxyError("proxy-down");
    if (status === 200) return socket;
    if (status >= 500) throw new Error("The proxy could not connect to the host");
    throw new ProxyError(status === 407 ? "proxy-login" : "proxy-refusal");
  };
  return agent;
}
