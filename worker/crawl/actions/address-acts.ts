// A guess from an address alone. A verb is not enough, since manuals name their pages after verbs:
// it takes something to act on too. The more a crawl is allowed to do, the less it takes.

import { withoutFragment } from "../../model/url/anchors.ts";
import { isPager } from "../../model/url/pager.ts";
import { percentDecoded } from "../../model/url/parse-url.ts";
import { parametersOf } from "../../model/url/query.ts";
import { afterHost, withoutQuery } from "../../model/url/scope.ts";
import {
  COMMAND_PARAMETER,
  FORGERY_TOKEN,
  IDLE_PARAMETER,
  PATH_PARAMETER,
} from "../../model/vocabulary/parameters.ts";
import { means, type Phrase, phraseOf } from "./phrase.ts";

/** What a request would do. A page that the sitemap lists changes nothing, but may still log out. */
export type Act = "logout" | "change";

export interface Stakes {
  /** There is a session to lose. */
  hasSession: boolean;
  /** The request would carry credentials. */
  isTrusted: boolean;
}

const METHOD_OVERRIDE = /[?&]_method=(post|put|patch|delete)(&|$)/i;
const LOCALE = /^[a-z]{2}([-_][a-z]{2})?$/i;
const YEAR = /^(19|20)\d\d$/;
const SESSION_END = /\/sessions?\/(destroy|delete|end)\/?$/i;
/** An article's address has hyphens, and a program's has `deleteWidget` or `delete_widget`. */
const NAMED_IN_CODE = /[a-z][A-Z]|_/;

export function addressActs(url: string, stakes: Stakes): Act | undefined {
  // A route never reaches the server, and its scripts can do little without a session.
  const address = addressOf(stakes.hasSession ? url : withoutFragment(url));
  const acts = [
    pathActs(address, stakes),
    ...address.parameters.map((one) => parameterActs(one, address, stakes)),
  ];
  if (acts.includes("logout")) return "logout";
  const isMarked = FORGERY_TOKEN.test(url) || METHOD_OVERRIDE.test(url);
  return isMarked || acts.includes("change") ? "change" : undefined;
}

function pathActs(address: Address, stakes: Stakes): Act | undefined {
  let act: Act | undefined;
  for (const [at, phrase] of address.phrases.entries()) {
    if (phrase.verb === "logOut" || phrase.verb === "leave")
      act = logoutAt(address, at, phrase, stakes) ?? act;
    else if (phrase.verb && changesAt(address, at, phrase, stakes)) act = "change";
    if (act === "logout") return act;
  }
  return stakes.hasSession && SESSION_END.test(`/${address.segments.join("/")}`) ? "logout" : act;
}

function logoutAt(address: Address, at: number, phrase: Phrase, { hasSession }: Stakes): Act | undefined {
  const { segments, isInManual } = address;
  const segment = segments[at] ?? "";
  const isLast = at === segments.length - 1;
  const isPlain = phrase.others === 0 && isLast && isAtTop(address, at);
  // With no session to lose, only the usual places are kept from, and a list may still name them.
  if (!hasSession) return isPlain && phrase.verb === "logOut" ? "change" : undefined;
  if (isPlain) return "logout";
  if (phrase.verb === "leave")
    return phrase.others === 0 && isLast && isOwnPath(address, at) ? "change" : undefined;
  if (phrase.others === 0) return isInManual && at > 1 ? "change" : "logout";
  // `wp-logout` and `logout.jsf` may be the way out, and `/blog/logout-explained` is not.
  const isCommand = NAMED_IN_CODE.test(segment) || (phrase.others <= 2 && isOwnPath(address, at));
  return isCommand ? "change" : undefined;
}

function changesAt(address: Address, at: number, phrase: Phrase, stakes: Stakes): boolean {
  const { segments, phrases, parameters } = address;
  const { verb, others } = phrase;
  const hasId = hasIdAt(address, at, phrase, stakes);
  if (others > 0) {
    const isCommand = stakes.isTrusted || NAMED_IN_CODE.test(segments[at] ?? "");
    return others === 1 && !phrase.meanings.includes("manual") && verb !== "edit" && hasId && isCommand;
  }

  const isOnList = verb === "addToList" || phrases.some((one) => means(one, "list"));
  if (verb === "edit" && !isOnList) return false;
  if (hasId) return true;
  const following = segments.length - 1 - at;
  if (verb === "remove" && following === 0 && parameters.length > 0 && !address.isInManual) return true;
  if (!isOwnPath(address, at)) return false;
  if (isOnList) return stakes.isTrusted || parameters.length > 0 || following > 0 || isAtTop(address, at);

  if (!stakes.isTrusted || following > 2) return false;
  // What is acted on may have a name for an id, as in `/users/ann/ban`.
  const hasThing = phrases.some((one) => means(one, "thing"));
  return hasThing || (verb === "remove" && !segments.includes("api"));
}

/** Whether an id stands beside the verb, as in `/7/delete`, `/delete/post/7`, `/delete-7` or `/delete?id=7`. */
function hasIdAt(address: Address, at: number, { verb }: Phrase, { isTrusted }: Stakes): boolean {
  const { segments, phrases } = address;
  const isIdAt = (place: number): boolean =>
    isId(segments[place]) && (verb !== "change" || !YEAR.test(segments[place] ?? ""));
  const following = segments.length - 1 - at;
  if (isIdAt(at + 1) || (phrases[at + 1]?.others === 0 && isIdAt(at + 2))) return true;
  if (following <= 1 && hasIdParameter(address)) return true;
  if (verb === "remove" && /[-_]\d+$/.test(segments[at] ?? "") && isOwnPath(address, at)) return true;
  // The number in `/sql/17/delete` is a version. With credentials it takes a sitemap to say so.
  const isVersion = !isTrusted && means(phrases[at - 2], "manual");
  return (
    isIdAt(at - 1) && !isVersion && (following === 0 || (following === 1 && phrases[at + 1]?.others === 0))
  );
}

/** Whether a segment is likely the site's own word, and not the name of a page that somebody wrote. */
function isOwnPath({ phrases, isInManual, isStatic }: Address, at: number): boolean {
  return !isInManual && !isStatic && !means(phrases[at - 1], "subject");
}

/** Whether only folders such as `/en/account` lie above a segment. */
function isAtTop({ segments, phrases }: Address, at: number): boolean {
  const isUsual = (segment: string, place: number): boolean =>
    LOCALE.test(segment) || means(phrases[place], "thing") || means(phrases[place], "list");
  return segments.slice(0, at).every(isUsual);
}

function parameterActs([name, value]: [string, string], address: Address, stakes: Stakes): Act | undefined {
  const others = address.parameters.filter(([other]) => other !== name);
  const isPath =
    PATH_PARAMETER.test(name) || (value.includes("/") && (name === "q" || COMMAND_PARAMETER.test(name)));
  if (isPath) return pathActs(addressAt(value, others), stakes);

  const isCommand = COMMAND_PARAMETER.test(name);
  const said = phraseOf(isCommand ? value : name);
  const logsOut = means(said, "logOut") || (isCommand && (said.verb === "logOut" || means(said, "leave")));
  if (logsOut) return stakes.hasSession ? "logout" : "change";
  // Any other value may name the way out too, as in `?title=Special:UserLogout`.
  if (stakes.hasSession && !/[/ ]/.test(value) && phraseOf(value).verb === "logOut") return "change";

  const hasId = isCommand ? hasIdParameter(address) : isId(value);
  if (said.verb === "edit") return editsList(said, address, hasId) ? "change" : undefined;
  const changes = isCommand ? commandChanges(said, value) : nameChanges(said, hasId, stakes);
  return changes ? "change" : undefined;
}

/** `cart.php?action=add`, `?add_to_basket=x`, `?add_item=7`. */
function editsList(said: Phrase, { phrases }: Address, hasId: boolean): boolean {
  if (said.others > 0) return false;
  return [said, ...phrases].some((phrase) => means(phrase, "list")) || (hasId && means(said, "thing"));
}

/** `?action=delete`. To watch is a command only here, where it is no film's page. */
function commandChanges({ verb }: Phrase, value: string): boolean {
  return (verb !== undefined && verb !== "leave") || value === "watch";
}

/** `?delete=x`, `?remove_widget=7`, `?like=7`. */
function nameChanges({ verb, others }: Phrase, hasId: boolean, { isTrusted }: Stakes): boolean {
  if (verb === "change") return others === 0 && (hasId || isTrusted);
  return (verb === "remove" || verb === "addToList") && others <= (hasId ? 1 : 0);
}

/** A number, a UUID or a hash. */
const ID = /^(\d+|(?=\D*\d)[\da-f-]{12,})$/i;
const DATE = /\/(19|20)\d\d\/[01]\d(\/[0-3]\d)?(?=\/[^/]*-)/;
const PAGE_ENDING = /\.(php\d?|aspx?|ashx|jsp|do|action|cgi|pl|cfm|tcl|json|html?)$/i;
const STATIC_PAGE = /\.html?$/i;

/** Segments and parameters are compared with each other, so only this many are read. */
const MOST_PARTS = 40;

/** The parts of an address that may say what a request for it does. */
export interface Address {
  /** Decoded, and without an ending such as `.php`. */
  segments: string[];
  phrases: Phrase[];
  /** Those that may name something to act on. */
  parameters: [name: string, value: string][];
  isStatic: boolean;
  /** It lies in a folder such as `/docs`. */
  isInManual: boolean;
}

export function addressOf(url: string): Address {
  const path = withoutQuery(afterHost(url));
  const parameters = url.includes("?") ? parametersOf(url) : [];
  const telling = parameters.filter((one) => !IDLE_PARAMETER.test(one[0]) && !isPager(one));
  return addressAt(path, telling.slice(0, MOST_PARTS));
}

/** A path may also stand in a parameter, as in `?route=checkout/cart.add`. */
function addressAt(path: string, parameters: Address["parameters"]): Address {
  // A date before a title is the folder of a blog, and no id.
  const written = path.replace(DATE, "/blog").split(/[/#]/, MOST_PARTS).filter(Boolean);
  const segments = written.map((segment) =>
    percentDecoded(segment.replace(/;.*/, "")).replace(PAGE_ENDING, ""),
  );
  const phrases = segments.map(phraseOf);
  // `/admin/faq` is where a manual is edited.
  const top = phrases.slice(0, -1).find((phrase) => means(phrase, "manual") || means(phrase, "thing"));
  const isInManual = means(top, "manual");
  return { segments, phrases, parameters, isStatic: STATIC_PAGE.test(path), isInManual };
}

/** Whether its name has an ending that no program's has. */
export function isFile(url: string): boolean {
  const path = withoutQuery(afterHost(url));
  return /\.[a-z]\w{1,4}$/i.test(path) && !PAGE_ENDING.test(path);
}

export function isId(text = ""): boolean {
  return ID.test(text);
}

export function hasIdParameter({ parameters }: Address): boolean {
  return parameters.some(([, value]) => isId(value));
}
