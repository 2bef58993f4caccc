import { groupBy } from "../lists.ts";

interface EditionPage {
  url: string;
  lang?: string;
}

const VERSION = /^(?:v\d+|v?\d+(?:\.(?:\d+|x))+|next|latest|stable|dev|main|nightly)$/i;
/** `/releases/2.7/` is one page about a version. A version of the site has this many twins, and mostly twins. */
const LEAST_TWINS = 3;

const languageOf = (tag = ""): string => tag.toLowerCase().split(/[-_]/)[0] ?? "";

/** The pages that repeat the site in another language or version than the start's, by the folder of each edition. */
export function otherEditions<Page extends EditionPage>(
  pages: Page[],
  start: EditionPage,
): Map<string, Page[]> {
  const urls = new Set(pages.map(({ url }) => url));
  const editions = groupBy(pages, (page) => languageFolder(page, start) ?? versionFolder(page, start));
  for (const [folder, members] of editions) {
    if (members.some((page) => languageFolder(page, start))) continue;
    const above = folder.replace(/[^/]+\/$/, "");
    const twins = members.filter(({ url }) => urls.has(url.replace(folder, above))).length;
    if (twins < Math.max(LEAST_TWINS, members.length / 2)) editions.delete(folder);
  }
  return editions;
}

/** The page declares another language, and lies in a folder that is named for it. */
function languageFolder({ url, lang }: EditionPage, start: EditionPage): string | undefined {
  const language = languageOf(lang);
  if (!language || !start.lang || language === languageOf(start.lang)) return undefined;
  return folderNamed(url, (name) => languageOf(name) === language);
}

function versionFolder({ url }: EditionPage, start: EditionPage): string | undefined {
  const folder = folderNamed(url, (name) => VERSION.test(name));
  return folder && !start.url.startsWith(folder) ? folder : undefined;
}

/** An address as far as its first folder whose name passes a test. */
function folderNamed(url: string, isWanted: (name: string) => boolean): string | undefined {
  const { origin, pathname } = new URL(url);
  const names = pathname.split("/").slice(0, -1);
  const at = names.findIndex(isWanted);
  return at === -1 ? undefined : `${origin}${names.slice(0, at + 1).join("/")}/`;
}
