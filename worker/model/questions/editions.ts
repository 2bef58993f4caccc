import { type Edition, editionNamed } from "../editions/edition.ts";
import { Refusal } from "../problem.ts";
import { counted } from "../text.ts";
import type { CrawlReply, Examined } from "./question.ts";

/** The edition that a question is about: the one that it names, or else the crawl's, or else the start page's. */
export function editionAsked({ view: { header } }: Examined, name: string | undefined): Edition | undefined {
  const edition = editionNamed(header.editions, name ?? header.options.edition ?? "start");
  const crawled = editionNamed(header.editions, header.options.edition);
  if (crawled && edition !== crawled)
    throw new Refusal(409, "That crawl kept to another edition. Call again without `crawl`.");
  return edition;
}

/** Gives the test of whether a node is in an edition. Without one, all are. */
export function inEdition({ run }: Examined, edition: Edition | undefined): (node: number) => boolean {
  return (node) => !edition || (run.index.editions.of(node) ?? "") === edition.id;
}

/** Says that a reply is about one edition, and lists the others. */
export function withOtherEditions(
  reply: CrawlReply,
  { view }: Examined,
  asked: Edition | undefined,
): CrawlReply {
  const others = view.header.editions?.filter((edition) => asked && edition !== asked) ?? [];
  if (others.length === 0) return reply;
  const count = counted(others.length, "other language or version", "other languages or versions");
  const note = `This is about one edition of the site. It has ${count}, which otherEditions lists. To get one, or all, set \`edition\`.`;
  const otherEditions = others.map(({ id, name, url }) => ({ edition: id || "start", name, url }));
  return { ...reply, notes: [...reply.notes, note], fromSite: { ...reply.fromSite, otherEditions } };
}
