import { parseUrl } from "../../worker/model/url/parse-url.ts";
import type { Credentials } from "../options/login.ts";
import type { CrawlRequest } from "./address.ts";

export const MAP_LOGIN_NOTE =
  "It stays out of the map’s address, and is forgotten when this page is reloaded.";

/** The credentials for one origin's maps. They live only in memory, since the address is kept in the history, and gets shared. */
class MapLogin {
  #held: { origin: string; credentials: Credentials } | undefined;

  /** Null drops the target's credentials, and undefined keeps them. */
  set(target: string, credentials: Credentials | null | undefined): void {
    if (credentials) this.#held = { origin: originOf(target), credentials };
    else if (credentials === null && this.for(target)) this.forget();
  }

  for(target: string): Credentials | undefined {
    return this.#held?.origin === originOf(target) ? this.#held?.credentials : undefined;
  }

  forget(): void {
    this.#held = undefined;
  }

  /** The request as the server gets it. Never make an address of it. */
  added({ target, options }: CrawlRequest): CrawlRequest {
    const all = new URLSearchParams(options);
    for (const [name, values] of Object.entries(this.for(target) ?? {})) {
      all.delete(name);
      for (const value of [values].flat()) all.append(name, value);
    }
    return { target, options: all.toString() };
  }
}

/** A target that cannot be read is an origin of its own. */
function originOf(typed: string): string {
  const target = typed.trim();
  return parseUrl(/^https?:/i.test(target) ? target : `https://${target}`)?.origin ?? target;
}

export const mapLogin = new MapLogin();
