// A site's languages and versions, as its graph holds them.

import { Refusal } from "../problem.ts";

export interface Edition {
  /** As in a node's `edition`: `zh`, `2.7` or `zh/2.7`. It is empty for the start page's own. */
  id: string;
  /** As the site's switchers name it, such as "中文 2.7". */
  name: string;
  /** The part of the name that sets it apart from its parent, such as "2.7". */
  label: string;
  /** The id of the edition that it branches from. The start's has none. */
  parent?: string;
  language?: string;
  version?: string;
  /** Its front page, and that page's node, unless the crawl left the edition out. */
  url: string;
  home?: number;
  /** How many working pages it has. */
  pages: number;
  /** By a folder's address: what the menu of the front page calls it. */
  folders?: Record<string, string>;
}

/** What a node says of its edition. */
export interface EditionNode {
  id: number;
  verdict: string;
  edition?: string;
  twinOf?: number;
  copyOf?: number;
  role?: string;
}

/** A number that is equal for a page and its twins. */
export const documentOf = ({ id, twinOf }: EditionNode): number => twinOf ?? id;

/** The same document in each other edition that has it. A copy has the twins of its original. */
export function twinsOf<Node extends EditionNode>(nodes: readonly Node[], id: number): Node[] {
  const page = nodes[nodes[id]?.copyOf ?? id];
  if (!page) return [];
  const twins = new Map<string | undefined, Node>();
  for (const node of nodes) {
    const isTwin = documentOf(node) === documentOf(page) && node.edition !== page.edition;
    if (isTwin && node.copyOf === undefined && !twins.has(node.edition)) twins.set(node.edition, node);
  }
  return [...twins.values()];
}

/** Whether a crawl was kept to one edition, so that it has only stray pages of the others. */
export function isOfOneEdition({ edition = "all" }: Record<string, unknown>): boolean {
  return String(edition).toLowerCase() !== "all";
}

/** The edition that a user means, or nothing for the whole site. Throws a `Refusal` if the site has no such edition. */
export function editionNamed(editions: Edition[] = [], name: unknown = "all"): Edition | undefined {
  const found = findEdition(editions, name);
  if (found || !isOfOneEdition({ edition: name }) || name === "start") return found;
  const advice =
    editions.length > 1
      ? `Its editions are ${editions.map(describeEdition).join(", ")}.`
      : "No other language or version of it was found.";
  throw new Refusal(400, `The site has no edition "${name}".`, { advice, field: "edition" });
}

/** The same, but nothing for an unknown name, which a crawl that is under way may yet come to know. */
export function findEdition(editions: Edition[] = [], name: unknown = "all"): Edition | undefined {
  const wanted = String(name).toLowerCase();
  if (wanted === "all") return undefined;
  if (wanted === "start") return editions[0];
  return withName(editions, wanted) ?? withName(editions, asTheSiteSpells(editions, wanted));
}

/** `zh-cn/2.7` may be the site's `zh/2.7.3`. */
function asTheSiteSpells(editions: Edition[], name: string): string {
  const versions = editions.flatMap(({ version }) => version ?? []);
  const languageAt = (folder: string): string | undefined =>
    editions.find(
      ({ url, language }) => folder.startsWith(`${language}-`) && url.toLowerCase().includes(`/${folder}/`),
    )?.language;
  const parts = name.split("/").map((part) => versionMeant(part, versions) ?? languageAt(part) ?? part);
  return parts.join("/").toLowerCase();
}

/** `v2.7` in an address and "2.7" in a text are one version. */
export const bareVersion = (word: string): string => word.replace(/^(version-)?v?(?=\d)/, "");

/** The version that a user's name means: the same one, or else the only one that begins so, as 2.7.3 does with 2.7. */
export function versionMeant(name: string, versions: string[]): string | undefined {
  const same = versions.find((version) => bareVersion(version) === bareVersion(name));
  const longer = versions.filter((version) => bareVersion(version).startsWith(`${bareVersion(name)}.`));
  return same ?? (new Set(longer.map(bareVersion)).size === 1 ? longer[0] : undefined);
}

function withName(editions: Edition[], wanted: string): Edition | undefined {
  const namesOf: ((edition: Edition) => string | undefined)[] = [
    ({ id }) => id,
    (edition) => edition.name,
    ({ language, version }) => [language, version].join("/"),
    ({ language }) => language,
    ({ version }) => version,
    ({ label }) => label,
    ({ language }) => language?.split("-")[0],
  ];
  for (const nameOf of namesOf) {
    const found = editions.find((edition) => nameOf(edition)?.toLowerCase() === wanted);
    if (found) return found;
  }
  return undefined;
}

/** What to type for an edition, and its name if that differs, as in `zh (中文)`. */
function describeEdition({ id, name }: Edition): string {
  return id === name ? id : `${id || "start"} (${name})`;
}
