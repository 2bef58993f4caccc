// A guess from what a link says, for addresses that say nothing, such as `/bye` or `/p/7/x`.

import type { FoundLink } from "../parse/found-links.ts";
import { type Act, type Address, addressOf, hasIdParameter, isId, type Stakes } from "./address-acts.ts";
import { type Phrase, phraseOf } from "./phrase.ts";

/** A name may go with the verb, as in "Sign out of Acme Tools". */
const LONGEST_NAME_WORDS = 3;

export function textActs(link: FoundLink, stakes: (url: string) => Stakes): Act | undefined {
  // A link to a part of a page is read, whatever that part is called.
  if (link.fragment) return undefined;
  const said = phraseOf(link.text);
  const phrase = said.verb || !link.label ? said : phraseOf(link.label);
  if (!phrase.verb) return undefined;

  const address = addressOf(link.url);
  const { hasSession, isTrusted } = stakes(link.url);
  if (phrase.verb === "logOut" || phrase.verb === "leave")
    return hasSession ? logout(phrase, link.url, address) : undefined;
  return changes(phrase, address, isTrusted) ? "change" : undefined;
}

/** Whether a button's text says that it logs out. */
export function saysLogOut({ verb, others }: Phrase): boolean {
  return verb === "logOut" ? others <= LONGEST_NAME_WORDS : verb === "leave" && others === 0;
}

function logout(phrase: Phrase, url: string, address: Address): Act | undefined {
  // A script logs out, and then sends the visitor home.
  const isHome = address.segments.length === 0 && !url.includes("?");
  if (!saysLogOut(phrase) || isHome || isNamedAfter(phrase, address)) return undefined;
  if (address.isInManual || address.isStatic) return phrase.verb === "logOut" ? "change" : undefined;
  // "Logout fails" at `/topics/7` may be a title, which a sitemap or another link can show.
  return phrase.others > 0 && address.segments.some((segment) => isId(segment)) ? "change" : "logout";
}

function changes(phrase: Phrase, address: Address, isTrusted: boolean): boolean {
  const { verb, meanings, others } = phrase;
  if (others > 0 || (verb === "edit" && !meanings.includes("list"))) return false;
  if (hasIdParameter(address)) return true;
  if (address.isInManual || address.isStatic) return false;
  // Without credentials, `/talks/7` is likelier a talk that is called "Delete" than a way to delete one.
  if (isId(address.segments.at(-1))) return isTrusted || verb === "addToList" || meanings.includes("list");
  if (isNamedAfter(phrase, address)) return false;
  if (address.segments.some((segment) => isId(segment))) return true;
  if (!isTrusted) return false;
  return verb === "remove" || address.parameters.length > 0 || meanings.length > 1;
}

/** If a page is named after what its link says, as `/blog/logout-explained` is, its address has told all. */
function isNamedAfter({ verb }: Phrase, { phrases }: Address): boolean {
  return phrases.at(-1)?.meanings.some((meaning) => meaning === verb) ?? false;
}
