/** The Worker holds an upload in memory, twice over while it reads it. */
export const LARGEST_UPLOAD_MEGABYTES = 32;

/** A log's path as an address on its walk's host. */
export function urlIn(host: string, path: string): string {
  return `${host.includes("://") ? "" : "https://"}${host}/${path.replace(/^\//, "")}`;
}
