const LINK = /<([^<>]*)>((?:\s*;\s*[\w*-]+(?:\s*=\s*(?:"[^"]*"|[^\s,;"]*))?)*)/g;
const PARAMETER = /([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s,;"]*))/g;

export interface HeaderLink {
  href: string;
  /** By their names in lower case. */
  parameters: Map<string, string>;
}

/** The links of a `Link` header (RFC 8288) that have a relation. */
export function headerLinks(header: string | undefined, relation: string): HeaderLink[] {
  const links = Array.from(header?.matchAll(LINK) ?? [], ([, href = "", rest = ""]) => {
    const pairs = Array.from(rest.matchAll(PARAMETER), ([, name = "", quoted, bare = ""]) => {
      return [name.toLowerCase(), quoted ?? bare] as const;
    });
    return { href, parameters: new Map(pairs) };
  });
  return links.filter(({ parameters }) =>
    parameters.get("rel")?.toLowerCase().split(/\s+/).includes(relation),
  );
}
