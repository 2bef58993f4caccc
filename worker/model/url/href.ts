// A link as it is written, before it is resolved.

export const MARKDOWN_ENDING = /\.(mdx?|markdown)$/i;

export interface HrefParts {
  path: string;
  /** These keep their `?` and `#`. */
  query: string;
  hash: string;
}

export function partsOf(href: string): HrefParts {
  const [, path = "", query = "", hash = ""] = /^([^?#]*)([^#]*)(.*)$/s.exec(href) ?? [];
  return { path, query, hash };
}

export const namesHost = (href: string): boolean => /^([a-z][a-z\d+.-]*:|\/\/)/i.test(href);
