const AUTHORITY = /^https?:\/\/(?:www\.)?([^/]*)/;

/** http and https, with or without `www.`, are one host. Takes a serialised URL, for speed. */
export function hostOf(url: string): string {
  return AUTHORITY.exec(url)?.[1] ?? "";
}

export function isOnSite(scope: Scope | null, url: string): boolean {
  if (!scope) return false;
  const host = hostOf(url);
  return host === scope.host || (scope.mode === "domain" && host.endsWith(`.${scope.host}`));
}

/** Prefixes match whole segments: `/docs` covers `/docs` and `/docs/a`, not `/docs2`. */
export function isInScope(scope: Scope | null, url: string): boolean {
  if (!scope || !isOnSite(scope, url)) return false;
  const pathAt = url.indexOf("/", "https://".length);
  if (scope.only) return scope.only.some((path) => standsAt(path, url, pathAt));
  return standsAt(scope.prefix, url, pathAt);
}

/** Whether a URL is in a folder, whichever of its files were named. */
export function isUnderPrefix(scope: Scope | null, url: string): boolean {
  return isInScope(scope && { ...scope, only: undefined }, url);
}

function standsAt(prefix: string, url: string, pathAt: number): boolean {
  const next = url[pathAt + prefix.length];
  return url.startsWith(prefix, pathAt) && (next === undefined || "/?#".includes(next));
}

/** A serialised URL's path and query. */
export function afterHost(url: string): string {
  return url.slice(url.indexOf("/", "https://".length));
}

/** The pages of a site: those on `host` (for `domain`, also below it) whose path lies under `prefix`. */
export interface Scope {
  mode: "prefix" | "host" | "domain";
  host: string;
  prefix: string;
  /** Where files and folders were named: their paths, which then stand in for `prefix`. */
  only?: string[];
}

export function withoutQuery(path: string): string {
  const query = path.indexOf("?");
  return query === -1 ? path : path.slice(0, query);
}
