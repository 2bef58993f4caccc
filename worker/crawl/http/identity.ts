import project from "../../../package.json" with { type: "json" };
import type { Options } from "../options/options.ts";
import type { Client } from "./client.ts";

export const ROBOTS_TOKEN = "sitelume";

const USER_AGENT = `Mozilla/5.0 (compatible; ${ROBOTS_TOKEN}/${project.version})`;
const BROWSER_AGENT =
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";

/**
 * Adds the User-Agent and the other usual headers. Credentials are sent only to `origin`, wherever a
 * link or redirect leads.
 */
export function identified(client: Client, options: Options, origin: string | undefined): Client {
  const forAll = {
    "user-agent": options.userAgent ?? USER_AGENT,
    accept: "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "accept-language": "en,*;q=0.5",
    "accept-encoding": "gzip, br",
  };
  const forOrigin = { ...forAll, ...credentials(options) };
  return (request) => {
    const own = origin && request.url.startsWith(`${origin}/`) ? forOrigin : forAll;
    return client({ ...request, headers: request.headers ? { ...own, ...request.headers } : own });
  };
}

function credentials({ header, cookie, auth }: Options): Record<string, string> {
  const headers: Record<string, string> = {};
  if (auth) headers.authorization = `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(auth)))}`;
  if (cookie.length > 0) headers.cookie = cookie.join("; ");
  for (const line of header) {
    const colon = line.indexOf(":");
    headers[line.slice(0, colon).trim().toLowerCase()] = line.slice(colon + 1).trim();
  }
  return headers;
}

/** Some servers tell robots that everything is missing, so a 404 is confirmed once as a browser. */
export function confirmed(client: Client): Client {
  return async (request) => {
    const reply = await client(request);
    if (reply.kind !== "response" || reply.status !== 404 || request.body !== undefined) return reply;
    const headers = { ...request.headers, "user-agent": BROWSER_AGENT };
    const second = await client({ ...request, headers, urgent: true });
    return second.kind === "halted" || (second.kind === "response" && second.status < 400) ? second : reply;
  };
}
