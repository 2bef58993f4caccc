// What an import and a pasted list both refuse in the place of a site's address.

/** A cell may begin with `#`, as `#N/A` does. So a comment has a space after it, and no separator. */
export const SITES_COMMENT = /^\s*#+(?: [^\t;,|]*)?$/;

const shown = (cell: string): string => `"${cell.slice(0, 100)}"`;

export function notAnAddress(cell: string): string {
  return `${shown(cell)} is not a web address.`;
}

/** A URL's path takes any text, so a remark after the address would become part of it. */
export function moreThanAnAddress(cell: string): string | undefined {
  if (!/[\s"<>]|[,;|]https?:\/\//i.test(cell.replace(/^["<](.*)[">]$/, "$1"))) return undefined;
  return `${shown(cell)} holds more than an address. Remove the rest, or write a space as %20.`;
}
