import { withoutQuery } from "./scope.ts";

/**
 * A path as a server looks it up: decoded, without its query, and with each run of slashes as one. It has a
 * character for each byte, since an old site's escapes need not be UTF-8.
 */
export function servedPath(address: string): string {
  return withoutQuery(address)
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\/{2,}/g, "/");
}
