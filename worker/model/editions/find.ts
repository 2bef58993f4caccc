// Gives each page one edition and its twins.

import { commonest, groupBy, remembering } from "../lists.ts";
import { Roots } from "../roots.ts";
import { folderPathOf } from "../url/folder-path.ts";
import { inWords } from "../url/page-address.ts";
import type { Work } from "../work.ts";
import type { Edition } from "./edition.ts";
import { findLanguages, type Languages } from "./languages.ts";
import { bareAddress, compareVersions, isOfBook, tagOf } from "./marks.ts";
import type { Site } from "./site.ts";
import { LONGEST_LABEL, languageOfferOf, versionOfferOf } from "./switchers.ts";
import { findVersions, type Versions } from "./versions.ts";

/** A crawl's editions. Pages are given by their nodes. */
export interface Editions {
  /** The start's is first, and a parent precedes its children. It is empty if the site has only one. */
  list: Edition[];
  /** The id of a page's edition, unless that is the start's. */
  of(node: number): string | undefined;
  /** The first of a page's twins, which is the start edition's if that has one. Nothing for that page itself. */
  twinOf(node: number): number | undefined;
  /** Equal for pages that are meant for the same readers. Only such pages can be duplicates of each other. */
  audienceOf(node: number): string;
}

interface Found {
  site: Site;
  languages: Languages;
  versions: Versions;
}

export function* findEditions(site: Site): Work<Editions> {
  const addresses = site.pages.map(({ url }) => bareAddress(url));
  const languages = yield* findLanguages(site, addresses);
  const versions = yield* findVersions(site, languages.addresses, languages.others);
  const found = { site, languages, versions };

  const ids = idsOf(found);
  const twins = ids.size > 0 ? yield* findTwins(found, ids) : new Map<number, number>();
  const { lone } = languages;
  return {
    list: ids.size > 0 || site.asked ? listEditions(found, ids, twins) : [],
    of: (node) => ids.get(node),
    twinOf: (node) => twins.get(node),
    audienceOf: (node) => idOf(lone.get(node), ids.get(node)),
  };
}

/** By node: the id of its edition, unless that is the start's. The pages of an edition share one string. */
function idsOf({ languages, versions }: Found): Map<number, string> {
  const shared = remembering((id) => id);
  const ids = new Map(languages.others);
  for (const [node, version] of versions.others)
    ids.set(node, shared(idOf(languages.others.get(node), version)));
  return ids;
}

const idOf = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join("/");

/** By node: the first of its twins. Pages are twins if they name each other, or if only marks tell their addresses apart. */
function* findTwins(
  { site, languages, versions }: Found,
  ids: Map<number, string>,
): Work<Map<number, number>> {
  const documents = new Roots();
  const rootOf = (node: number): number => documents.rootAbove(node) ?? node;
  const isDocument = (node: number): boolean =>
    site.pages[node]?.works === true && !(node === 0 && languages.startOnlyChooses);
  const firstAt = new Map<string, number>();
  for (const [node, address] of versions.addresses.entries()) {
    yield;
    if (!isDocument(node)) continue;
    const first = firstAt.get(address);
    if (first === undefined) firstAt.set(address, node);
    else documents.join(node, first);
  }
  for (const [a, b] of languages.ties) documents.join(rootOf(a), rootOf(b));

  const twins = new Map<number, number>();
  for (const nodes of groupBy([...site.pages.keys()].filter(isDocument), rootOf).values()) {
    yield;
    if (new Set(nodes.map((node) => ids.get(node))).size === 1) continue;
    // `/docs/` may lead to `/docs/stable/`, and an empty `/about` to `/en/about`, which are then the twins.
    const own = nodes.filter((node) => !ids.has(node));
    const isInVersion = (node: number): boolean => versions.addresses[node] !== languages.addresses[node];
    const hasText = (node: number): boolean => !site.pages[node]?.isEmpty;
    const best = [own.filter(isInVersion), own.filter(hasText)].find(({ length }) => length > 0) ?? own;
    const members = [...best, ...nodes.filter((node) => ids.has(node))];
    const [first = 0] = members;
    for (const node of members) if (node !== first) twins.set(node, first);
  }
  return twins;
}

function listEditions(found: Found, ids: Map<number, string>, twins: Map<number, number>): Edition[] {
  const { site, languages, versions } = found;
  const working = [...site.pages.keys()].filter((node) => node === 0 || site.pages[node]?.works);
  const byId = groupBy(working, (node) => ids.get(node) ?? "");
  const byLanguage = groupBy(working, (node) => languages.others.get(node) ?? "");
  const languageLabels = new Map<string, string | undefined>();
  for (const [tag, nodes] of byLanguage) {
    const isSingle = byLanguage.size === 1 && !site.asked;
    languageLabels.set(tag, isSingle ? undefined : languageLabel(found, tag, nodes));
  }

  const editions = [...byId].map(([id, nodes]): Edition => {
    const home = frontOf(found, nodes, twins);
    const [ownLanguage, ownVersion] = [languages.others.get(home), versions.others.get(home)];
    const version = ownVersion ?? versions.start;
    const inLanguage = languageLabels.get(ownLanguage ?? "");
    const inVersion = version && (versions.labels.get(version) ?? nameOfVersion(version));
    const label = (ownVersion ? inVersion : (inLanguage ?? inVersion)) ?? "Default";
    const parent = ownVersion && ownLanguage && byId.has(ownLanguage) ? ownLanguage : "";
    const name = ownVersion && ownLanguage ? `${inLanguage} ${label}` : label;
    return {
      id,
      name,
      label: parent ? label : name,
      ...(id !== "" && { parent }),
      language: ownLanguage ?? startLanguage(found),
      version,
      url: site.pages[home]?.url ?? "",
      home,
      pages: nodes.length,
      ...folderNames(site, home, nodes),
    };
  });

  const order = [...byLanguage.keys()];
  const languageAt = ({ home = 0 }: Edition): number => order.indexOf(languages.others.get(home) ?? "");
  const isVersioned = ({ home = 0 }: Edition): number => Number(versions.others.has(home));
  return editions.sort(
    (a, b) =>
      languageAt(a) - languageAt(b) ||
      isVersioned(a) - isVersioned(b) ||
      compareVersions(a.version ?? "", b.version ?? ""),
  );
}

/** An address is seldom translated, as `/zh/docs/` shows. A menu that leads into a folder at one place has its name. */
function folderNames(site: Site, front: number, nodes: number[]): Pick<Edition, "folders"> {
  const ownOf = (node: number): string => folderPathOf(site.pages[node]?.url ?? "").own;
  const base = `${ownOf(front)}/`;
  const topOf = (own: string): string => base + own.slice(base.length).split("/", 1)[0];
  const inFolders = nodes.map(ownOf).filter((own) => own.startsWith(base) && own !== topOf(own));
  const folders = new Set(inFolders.map(topOf));

  const items = site
    .linksOf(front)
    .filter(({ to, text, region }) => region === "menu" && isName(text) && ownOf(to).startsWith(base))
    .filter((link) => !versionOfferOf(link) && !languageOfferOf(link));
  const names: Edition["folders"] = {};
  for (const [folder, [first, ...others]] of groupBy(items, ({ to }) => topOf(ownOf(to)))) {
    if (first && folders.has(folder) && others.every(({ to }) => to === first.to)) names[folder] = first.text;
  }
  return Object.keys(names).length > 0 ? { folders: names } : {};
}

const nameOfVersion = (version: string): string => (isOfBook(version) ? inWords(version) : version);

const isName = (text: string): boolean => /^\p{L}/u.test(text) && text.length <= LONGEST_LABEL;

const startLanguage = ({ site, languages }: Found): string | undefined =>
  languages.start ?? tagOf(site.pages[0]?.lang ?? "");

/** The start or its twin, or else the page with the shortest address. */
function frontOf({ languages, versions }: Found, nodes: number[], twins: Map<number, number>): number {
  const documents =
    nodes.length > 1 && languages.startOnlyChooses ? nodes.filter((node) => node !== 0) : nodes;
  const depthOf = (node: number): number => versions.addresses[node]?.split(/[/?]/).length ?? 0;
  const shortest = documents.reduce((best, node) => (depthOf(node) < depthOf(best) ? node : best));
  return documents.find((node) => (twins.get(node) ?? node) === 0) ?? shortest;
}

/** What switchers call a language, or else the start page's menu, or else the language itself. */
function languageLabel(found: Found, other: string, nodes: number[]): string | undefined {
  const { site, languages } = found;
  const labels = nodes.flatMap((node) => languages.labels.get(node) ?? []);
  if (labels.length > 0) return commonest(labels);
  const isFront = (node: number): boolean =>
    languages.addresses[node] === languages.addresses[0] && languages.others.get(node) === other;
  const link = site.linksOf(0).find(({ to, region }) => region === "menu" && isFront(to));
  return link && isName(link.text) ? link.text : nameOfLanguage(other || startLanguage(found));
}

export function nameOfLanguage(tag: string | undefined): string | undefined {
  const name = tag && new Intl.DisplayNames([tag, "en"], { type: "language" }).of(tag);
  return name?.replace(/^./u, (letter) => letter.toLocaleUpperCase(tag));
}
