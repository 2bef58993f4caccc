import { documentOf, type Edition, type EditionNode } from "./edition.ts";

export interface Untranslated {
  edition: Edition;
  /** How many documents the site has in all its languages. */
  documents: number;
  /** A node for each of them that this language lacks. */
  lacks: number[];
}

/** What each language lacks, in the start's version. Lists of pages, tools and copies are no documents. */
export function untranslated(editions: Edition[] | undefined, nodes: Iterable<EditionNode>): Untranslated[] {
  const version = editions?.[0]?.version;
  const languages =
    editions?.filter((edition) => edition.home !== undefined && edition.version === version) ?? [];
  if (languages.length < 2) return [];

  const held = new Map(languages.map(({ id }) => [id, new Set<number>()]));
  const documents = new Map<number, number>();
  for (const node of nodes) {
    const own = held.get(node.edition ?? "");
    if (!own || node.verdict !== "ok") continue;
    const document = documentOf(node);
    own.add(document);
    const onlyChooses = node.id === 0 && languages[0]?.home !== 0;
    const isDocument = node.copyOf === undefined && (node.role ?? "content") === "content" && !onlyChooses;
    if (isDocument && !documents.has(document)) documents.set(document, node.id);
  }
  return languages.map((edition) => {
    const lacked = [...documents].filter(([document]) => !held.get(edition.id)?.has(document));
    return { edition, documents: documents.size, lacks: lacked.map(([, node]) => node) };
  });
}
