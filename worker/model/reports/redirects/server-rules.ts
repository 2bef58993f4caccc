// Redirects as the rules of a server. Each server reads an address in its own way, so each has its own escapes.

import type { Redirect } from "../../changes/redirect-plan.ts";
import { printable, shortened } from "../../text.ts";
import { readable } from "../../url/folder-path.ts";
import { withoutQuery } from "../../url/scope.ts";
import { servedPath } from "../../url/served-path.ts";

interface Server {
  /** Where the rules go. */
  advice: string;
  /** The lines of one rule. Nothing if this server cannot tell the address from others. */
  rule(redirect: Redirect): string[] | undefined;
}

/** nginx does not start if one word of its config has more than 4,096 bytes. */
const LONGEST_LINE = 4000;
const LONGEST_COMMENT = 300;
/** Older versions of nginx count the bytes of a location in one byte. */
const LONGEST_LOCATION = 255;

export const SERVERS = {
  netlify: { advice: "Put these rules at the top of _redirects.", rule: netlifyRule },
  nginx: { advice: "Include these rules in the site's server block.", rule: nginxRule },
  apache: {
    advice: "Put these rules before any other RewriteRule, in the virtual host or the top .htaccess.",
    rule: apacheRule,
  },
} satisfies Record<string, Server>;

export type ServerName = keyof typeof SERVERS;

/** `onUnwritten` hears of each redirect that the server cannot be told. */
export function* serverRules(
  name: ServerName,
  redirects: Redirect[],
  onUnwritten?: (redirect: Redirect) => void,
): Generator<string> {
  const { advice, rule } = SERVERS[name];
  yield comment(advice);
  if (redirects.some(({ confidence }) => confidence === "likely"))
    yield comment("Likely rules are commented out. Take the # from those that are right.");
  if (name === "apache") yield "RewriteEngine On\n";

  // The first rule that fits decides, and one for a path alone fits it with any query.
  const narrowestFirst = redirects.toSorted((a, b) => parametersIn(b.from) - parametersIn(a.from));
  for (const redirect of narrowestFirst) {
    const { from, to, title, confidence, reason } = redirect;
    const lines = rule(redirect);
    yield `\n${comment(`${confidence === "likely" ? "Likely. " : ""}${reason}${title ? `: ${title}` : ""}`)}`;
    if (lines?.every(({ length }) => length <= LONGEST_LINE)) {
      for (const line of lines) yield `${confidence === "likely" ? "# " : ""}${line}\n`;
    } else {
      yield comment(`No rule can say this here: ${readable(from)} → ${readable(to)}`);
      onUnwritten?.(redirect);
    }
  }
}

/** In Apache, a backslash at the end of a comment would take the next line into it. */
function comment(text: string): string {
  return `# ${printable(shortened(text, LONGEST_COMMENT)).replace(/\\+\s*$/, "")}\n`;
}

const queryOf = (address: string): string => address.slice(withoutQuery(address).length);
const parametersOf = (address: string): [string, string][] => [...new URLSearchParams(queryOf(address))];
const parametersIn = (address: string): number => parametersOf(address).length;

const hexOf = (byte: string): string => byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0");
const percentEscaped = (byte: string): string => `%${hexOf(byte)}`;

/** A regular expression for exactly these bytes, with nothing in it that ends a quoted string. */
function literally(bytes: string): string {
  return bytes.replace(/[^\w/~=&%,:@!-]/g, (byte) =>
    /[.?+*()]/.test(byte) ? `\\${byte}` : `\\x${hexOf(byte)}`,
  );
}

/** A query may hold a backslash as it is, and both nginx and Apache give `$` a meaning. */
const safeTarget = (to: string): string => to.replace(/["\\$]/g, percentEscaped);

function netlifyRule({ from, to, isExact }: Redirect): string[] | undefined {
  // `:` begins a placeholder, `*` is a wildcard, and `=` makes a word a parameter.
  const path = withoutQuery(from).replace(/[:*]/g, percentEscaped);
  const target = withoutQuery(to).replaceAll("=", percentEscaped) + queryOf(to);
  const parameters = parametersOf(from);
  if (parameters.length === 0) return isExact ? undefined : [`${path} ${target} 301`];

  const written = parameters.map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  const canBeSaid = parameters.every(([name, value]) => /^[\w.-]+$/.test(name) && /^[^:]/.test(value));
  // Such a rule fits an address with further parameters too.
  const targetHas = new URLSearchParams(queryOf(to));
  const fitsTarget =
    withoutQuery(from) === withoutQuery(to) &&
    parameters.every(([name, value]) => targetHas.get(name) === value);
  // Without the `!`, the file at that path would be served whatever the query.
  return canBeSaid && !fitsTarget ? [`${path} ${written.join(" ")} ${target} 301!`] : undefined;
}

function nginxRule({ from, to, isExact, isSlashOptional }: Redirect): string[] {
  // A location would take the path's other addresses from whatever serves them, such as PHP.
  if (isExact) return [`if ($request_uri ~ "^${literally(from)}$") { return 301 "${safeTarget(to)}"; }`];

  const action = `{ return 301 "${safeTarget(to)}${queryOf(to) ? "" : "$is_args$args"}"; }`;
  const path = servedPath(from);
  const isPlain = /^[ -~]*$/.test(path) && !/["\\]/.test(path) && path.length <= LONGEST_LOCATION;
  if (!isPlain) return [`if ($uri ~ "^${literally(path)}${isSlashOptional ? "?" : ""}$") ${action}`];
  return [path, ...(isSlashOptional ? [path.slice(0, -1)] : [])].map(
    (one) => `location = "${one}" ${action}`,
  );
}

function apacheRule({ from, to, isExact, isSlashOptional }: Redirect): string[] {
  // `%1` would be a reference to a condition, and without NE each `%` would be escaped once more.
  const target = safeTarget(to).replaceAll("%", "\\%");
  // In .htaccess a path comes without its first slash.
  const path = literally(servedPath(from).slice(1)) + (isSlashOptional ? "?" : "");
  if (!isExact) return [`RewriteRule "^/?${path}$" "${target}" [R=301,NE,L]`];
  return [
    `RewriteCond "%{THE_REQUEST}" "^\\S+ ${literally(from)} "`,
    `RewriteRule "^" "${target}" [R=301,NE,QSD,L]`,
  ];
}
