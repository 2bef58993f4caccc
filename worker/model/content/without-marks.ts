const LINK = /!?\[((?:[^[\]\n\\]|\\.){0,1000})\]\((?:[^\s()\\]|\\.|\([^\s()]{0,200}\)){0,2000}\)/g;

/** Markdown as a reader sees it: without the addresses of links, bold, breaks in cells and escapes. Its lines and their marks stay. */
export function withoutMarks(markdown: string): string {
  // The second pass is for the link around an image.
  return markdown
    .replace(LINK, "$1")
    .replace(LINK, "$1")
    .replace(/(?<!\\)<br>(?=[^\n]{0,2000}\|)/g, " ")
    .replace(/\\([!-/:-@[-`{-~])|\*\*(?=[^*\n]{1,500}\*\*)([^*\n]*)\*\*/g, "$1$2");
}
