// One click on the wrong link ends a session, and every page after it is the login page.

import { afterHost } from "../../model/url/scope.ts";
import type { LoginOptions } from "../options/login-options.ts";
import type { FoundLink } from "../parse/found-links.ts";
import { redactor } from "./secrets.ts";

const OUT = "(log|sign)[-_ ]?(out|off)|abmelden|d[eé]connexion|cerrar[-_ ]sesi[oó]n|uitloggen";
/** The word ends a segment or a parameter, which spares `/blog/logout-explained` and `/catalog-outlet`. */
const LOGOUT_PATH = new RegExp(`(\\b|_|do|user)(${OUT}|sessions?/(destroy|end))($|[/?&.;=])`, "i");
/** A name may follow, as in "Sign out of Acme". Losing a page costs less than losing the session. */
const LOGOUT_TEXT = new RegExp(`^\\P{L}*(${OUT}|(log|sign) me out|se d[eé]connecter)\\b.{0,30}$`, "iu");
const ACS_REGISTER = /^\/register($|[/?])/;

export function urlLogsOut(url: string, { loginAcs }: LoginOptions): boolean {
  const path = afterHost(url);
  return LOGOUT_PATH.test(path) || (loginAcs === true && ACS_REGISTER.test(path));
}

export function textLogsOut(text: string): boolean {
  return LOGOUT_TEXT.test(text);
}

/** Drops the links that only their text gives away, and those that would put a secret in the graph. */
export function safeLinks(options: LoginOptions): (links: FoundLink[]) => FoundLink[] {
  const redact = redactor(options);
  return (links) => {
    const leaving = new Set(links.filter(({ text }) => textLogsOut(text)).map(({ url }) => url));
    return links.filter(({ url }) => !leaving.has(url) && redact(url) === url);
  };
}
