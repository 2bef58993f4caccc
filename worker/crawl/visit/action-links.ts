// Some links do something when they are requested. They fill a cart, delete a comment or end the session,
// after which every page is the login page.

import { afterHost } from "../../model/url/scope.ts";
import { type LoginOptions, logsIn } from "../options/login-options.ts";
import type { Options } from "../options/options.ts";
import type { FoundLink } from "../parse/found-links.ts";
import { redactor } from "./secrets.ts";

const OUT = "(log|sign)[-_ ]?(out|off)|abmelden|d[eé]connexion|cerrar[-_ ]sesi[oó]n|uitloggen";
/** The word ends a segment or a parameter, which spares `/blog/logout-explained` and `/catalog-outlet`. */
const LOGOUT_PATH = new RegExp(`(\\b|_|do|user)(${OUT}|sessions?/(destroy|end))($|[/?&.;=])`, "i");
/** A name may follow, as in "Sign out of Acme". Losing a page costs less than losing the session. */
const LOGOUT_TEXT = new RegExp(`^\\P{L}*(${OUT}|(log|sign) me out|se d[eé]connecter)\\b.{0,30}$`, "iu");
const ACS_REGISTER = /^\/register($|[/?])/;

/** Without a session there is nothing to lose, so `/docs/auth/logout` is read as the page that it probably is. */
const PLAIN_LOGOUT = new RegExp(
  `^/((my-)?accounts?/|users?/|auth/|admin/|members?/|customer/account/)?(${OUT})(/|\\.php|\\.aspx?)?($|\\?)|[?&](action|do|route|task|act)=[\\w/.%]*(${OUT})($|&)`,
  "i",
);

const LISTS = "cart|basket|bag|wish[-_]?list|compare|favou?rites?";
const VERBS = "add|remove|delete|destroy|clear|empty|change|update";
/** `?add-to-cart=7`, `?remove_item=7`, `?action=delete`, and any link that carries a token against forgery. */
const ACTING_QUERY = new RegExp(
  `[?&]((add|remove)[-_]?(to|from)?[-_]?(${LISTS}|item)|unsubscribe|\\w*nonce|_?csrf\\w*|authenticity_token|sesskey|form_key)=` +
    `|[?&](action|do|act|task|cmd|op)=((add|remove)[-_]?(to|from)?[-_]?(${LISTS}|product)|buy_now|delete|remove|trash|purge|rollback|unsubscribe|(un)?watch|(up|down)?vote)($|&)`,
  "i",
);
/** `/cart/add?id=7`, `?route=checkout/cart.add`, `/add-to-cart/7`. An id follows, which spares the manual of a shop. */
const ACTING_PATH = new RegExp(
  `^/(${LISTS})/(${VERBS})/?$|[/=]((${LISTS})(/|\\.|%2F)(${VERBS})|add[-_]?to[-_]?(${LISTS}))(\\.\\w+)?/?([?&]|/.*\\d)|/\\d+/(delete|destroy|remove|(up|down)?vote)/?($|\\?)`,
  "i",
);

/** Whether the crawl has a session that it could lose. */
export function hasSession(options: Options): boolean {
  return (
    logsIn(options) ||
    options.cookie.length > 0 ||
    options.header.some((line) => /^\s*cookie\s*:/i.test(line))
  );
}

export function urlActs(url: string, options: LoginOptions, isLoggedIn: boolean): boolean {
  const path = afterHost(url);
  if (ACTING_QUERY.test(path) || ACTING_PATH.test(path)) return true;
  return isLoggedIn ? urlLogsOut(url, options) : PLAIN_LOGOUT.test(path);
}

export function urlLogsOut(url: string, { loginAcs }: LoginOptions): boolean {
  const path = afterHost(url);
  return LOGOUT_PATH.test(path) || (loginAcs === true && ACS_REGISTER.test(path));
}

export function textLogsOut(text: string): boolean {
  return LOGOUT_TEXT.test(text);
}

/** Drops the links that would put a secret of the login in the graph. */
export function safeLinks(options: LoginOptions): (links: FoundLink[]) => FoundLink[] {
  const redact = redactor(options);
  return (links) => links.filter(({ url }) => redact(url) === url);
}
