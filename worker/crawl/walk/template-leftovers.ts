import { scanTags } from "../parse/tags.ts";

/**
 * Tags that only a server evaluates: ADP, JSP, ERB and EJS; Jinja and Liquid; `${name}`, but not a
 * shell's `${NAME}`.
 */
const SERVER_TAG = /<%|\{%-?\s*[a-z]+\b[^{}]{0,200}%\}|\$\{[a-z][\w.]{0,100}\}/;
const MUSTACHE = /\{\{[-#/]?\s*[$.]?[a-z_][^{}<]{0,200}\}\}/i;
const PHP_TAG = /<\?(?=php\s|=)/gi;
/** Signs of a framework that fills in `{{ }}` in the browser, where the server is right to leave them. */
const BROWSER_TEMPLATE =
  /\s(data-)?(ng-app|ng-controller|v-(if|for|cloak|model|bind|on|show)|x-data)\b|\bVue\b/;

/** Where such tags are shown on purpose, or never shown. */
const EXEMPT = /^(code|pre|samp|kbd|tt|xmp|listing|textarea|script|style|template|math)$/;
const CHECKED_ATTRIBUTE = /^(href|src|action|alt|title|value)$/;
const SHOWN_CHARACTERS = 40;

/** The first piece of a template that the server left unevaluated, outside code samples. */
export function templateLeftoverIn(source: string): string | undefined {
  // The tokenizer takes `<?php` for a comment, as a browser does.
  const html = source.replace(PHP_TAG, "<%");
  const patterns = [SERVER_TAG, MUSTACHE].filter((pattern) => pattern.test(html));
  const sought = patterns.filter((pattern) => pattern !== MUSTACHE || !BROWSER_TEMPLATE.test(html));
  if (sought.length === 0) return undefined;

  let found: string | undefined;
  let exempt = 0;
  function search(text: string, written = text): void {
    if (exempt > 0 || found) return;
    const at = sought.map((pattern) => text.search(pattern)).find((index) => index !== -1);
    if (at !== undefined)
      found = written
        .slice(at, at + SHOWN_CHARACTERS)
        .replace(/\s+/g, " ")
        .trim();
  }
  scanTags(html, {
    open(tag, attributes, _offset, selfClosing) {
      for (const [name, value] of attributes) if (CHECKED_ATTRIBUTE.test(name)) search(value);
      if (EXEMPT.test(tag) && !selfClosing) exempt++;
    },
    close(tag) {
      if (EXEMPT.test(tag)) exempt = Math.max(0, exempt - 1);
    },
    text: (start, end) => search(html.slice(start, end), source.slice(start, end)),
  });
  return found;
}
