/** A URL as a place in the site's folders. */
export interface FolderPath {
  /** The path and query. */
  path: string;
  /** The folders above the page; a folder's index page counts as the folder itself. */
  folders: string[];
  /** Those folders as one string, with the origin. */
  directory: string;
  /** The `directory` that the pages below this one have. */
  own: string;
}

const PARTS = /^([a-z][a-z\d+.-]*:\/\/[^/?#]*)?([^?#]*)(\?[^#]*)?/i;
const PAGE_ENDING = /(\/(index|default)\.\w{2,5}|\/|\.(html?|php|aspx?))$/i;

export function folderPathOf(url: string): FolderPath {
  const [, origin = "", pathname = "", query = ""] = PARTS.exec(url) ?? [];
  const bare = pathname.replace(PAGE_ENDING, "");
  // A page with a query is a view of the page without one, and belongs below it.
  const above = query ? bare : bare.slice(0, Math.max(0, bare.lastIndexOf("/")));
  return {
    path: pathname + query,
    folders: above.split("/").slice(1),
    directory: origin + above,
    own: origin + bare + query,
  };
}

/** Percent-escapes as the letters they stand for. */
export function readable(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

/** Only the path, for a URL on the site's own origin. */
export function pathOn(siteUrl: string, url: string): string {
  const { origin } = new URL(siteUrl);
  return readable(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
}
