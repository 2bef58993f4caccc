import type { Session } from "../visit/session.ts";
import type { Trail, VisitPolicy } from "../visit/visit.ts";

/** What sitemaps are served as: XML of any kind but XHTML and SVG, text, an archive, or anything at all. */
const SITEMAP_TYPE = /^$|[/+]xml$|^text\/plain$|gzip$|octet-stream$/;
const OTHER_XML = /xhtml|svg/;

/** The start once more, read as a sitemap. Nothing if it is none, as a page or a file that lists no URLs is. */
export async function readAsSitemap(
  session: Session,
  { url, ending, page }: Trail,
  policy: VisitPolicy,
): Promise<Trail | undefined> {
  if (page || ending.kind !== "response" || ending.status >= 300) return undefined;
  if (!SITEMAP_TYPE.test(ending.type) || OTHER_XML.test(ending.type)) return undefined;
  const trail = await session.visit(url, { ...policy, purpose: () => "sitemap" });
  return trail.page?.links.length ? trail : undefined;
}
