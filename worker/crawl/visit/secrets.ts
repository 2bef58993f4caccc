import { SECRET_NAME, SESSION_NAME } from "../../model/vocabulary/parameters.ts";
import { type LoginOptions, logsIn } from "../options/login-options.ts";
import type { Options } from "../options/options.ts";

/** A shorter password may be a word that the site uses too, such as `admin`. */
const TELLING_LENGTH = 8;
const SHORTEST_TOKEN = 16;
/** Any other header may hold a key. */
const PLAIN_HEADER = /^\s*(accept[\w-]*|user-agent|referer|cache-control)\s*:/i;

export type Credentials = LoginOptions & Pick<Options, "cookie" | "header" | "auth">;

/** Whether the crawl may be let in where a stranger is not, and so has a session that it could lose. */
export function hasCredentials(options: Credentials): boolean {
  const { cookie, header, auth } = options;
  return (
    logsIn(options) || Boolean(auth) || cookie.length > 0 || header.some((line) => !PLAIN_HEADER.test(line))
  );
}

/** Whether a URL is at the start's origin, or at that origin's https twin. */
export function getsCredentials(start: string, url: string): boolean {
  const { origin } = new URL(start);
  return [origin, origin.replace(/^http:/, "https:")].some((one) => url.startsWith(`${one}/`));
}

/** The address without its query, if that may hold a secret such as a preview token. */
export function withoutSecrets(url: string): string {
  const at = url.indexOf("?");
  if (at === -1) return url;
  const names = [...new URLSearchParams(url.slice(at)).keys()];
  return names.some((name) => SECRET_NAME.test(name) || SESSION_NAME.test(name)) ? url.slice(0, at) : url;
}

/** Gives the function that hides the login's secrets, should a site put them in a query or a form. */
export function redactor(options: Credentials): (text: string) => string {
  const { loginUrl = "", loginPassword } = options;
  const query = new URLSearchParams(loginUrl.split("?")[1]);
  const inUrl = [...query].filter(([name]) => SECRET_NAME.test(name)).map(([, value]) => value);
  const secrets = [loginPassword, ...inUrl, ...tokensIn(options)].filter((secret): secret is string =>
    Boolean(secret),
  );
  if (secrets.length === 0) return (text) => text;

  function hide(part: string): string {
    const [[name, value] = ["", ""]] = new URLSearchParams(part);
    const tells = (secret: string): boolean =>
      secret.length >= TELLING_LENGTH ? value.includes(secret) : value === secret && SECRET_NAME.test(name);
    return secrets.some(tells) ? `${part.split("=", 1)[0]}=***` : part;
  }
  return (text) => (text.includes("=") ? text.replace(/[^?&;]+/g, hide) : text);
}

/** Other cookies and headers hold what a site rightly has in its links too, such as a language or a tenant. */
function tokensIn({ cookie, header }: Credentials): string[] {
  const pairs = [...cookie.flatMap((line) => line.split(";")), ...header];
  return pairs.flatMap((pair) => {
    const [, name = "", value = ""] = /^([^=:]*)[=:](.*)/.exec(pair.trim()) ?? [];
    const token = value.trim().split(" ").at(-1) ?? "";
    return (SECRET_NAME.test(name) || SESSION_NAME.test(name)) && token.length >= SHORTEST_TOKEN ? token : [];
  });
}
