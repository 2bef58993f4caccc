import { createHash } from "node:crypto";
import { COLLECTIONS, DEPARTMENTS, POSTS, SECTIONS, TAGS } from "./contents.ts";

const POSTS_A_PAGE = 6;

export interface DemoPage {
  path: string;
  title: string;
  /** The page above it, which its breadcrumb names. */
  up?: DemoPage;
  /** Lines of HTML, and how many paragraphs of prose follow them. */
  body: string[];
  paragraphs: number;
  delayMs: number;
}

function slug(title: string): string {
  const plain = title.normalize("NFD").replace(/[^\w -]/g, "");
  return plain.toLowerCase().replaceAll(" ", "-");
}

function page(path: string, title: string, up?: DemoPage): DemoPage {
  const isLong = between(`${path} long`, 0, 4) === 0;
  const paragraphs = isLong ? between(path, 150, 520) : between(path, 16, 110);
  return { path, title, up, body: [], paragraphs, delayMs: between(`${path} delay`, 8, 60) };
}

export const linkTo = ({ path, title }: DemoPage): string => `<a href="${path}">${title}</a>`;

const listOf = (pages: DemoPage[]): string[] => [
  "<ul>",
  ...pages.map((each) => `<li>${linkTo(each)}</li>`),
  "</ul>",
];

const pictureOf = ({ title }: DemoPage): string =>
  `<img src="/images/${slug(title)}.svg" alt="${title}" width="640" height="320">`;

/** A folder's index, followed by the pages that it lists. */
function folder(up: DemoPage, name: string, title: string, titles: string[]): [DemoPage, ...DemoPage[]] {
  const index = page(`${up.path}${name}/`, title, up);
  const pages = titles.map((each) => page(index.path + slug(each), each, index));
  index.body.push(...listOf(pages));
  return [index, ...pages];
}

/** Folders within a folder, whose pages each have a picture and point to the next. */
function catalogue(home: DemoPage, title: string, groups: Record<string, string[]>): DemoPage[] {
  const index = page(`/${slug(title)}/`, title, home);
  const folders = Object.entries(groups).map(([name, titles]) => folder(index, slug(name), name, titles));
  index.body.push(...listOf(folders.map(([first]) => first)));
  for (const [first, ...items] of folders) {
    for (const [at, item] of items.entries()) {
      item.body.push(pictureOf(item), `<p>See also ${linkTo(items[at + 1] ?? first)}.</p>`);
    }
  }
  return [index, ...folders.flat()];
}

function journal(home: DemoPage, plants: DemoPage[]): DemoPage[] {
  const index = page("/journal/", "Journal", home);
  const [tagIndex, ...tags] = folder(index, "tags", "Topics", TAGS);
  const posts = POSTS.map((title) => page(`/journal/${slug(title)}`, title, index));
  for (const [at, post] of posts.entries()) {
    const tag = tags[at % tags.length] ?? tagIndex;
    const plant = plants[between(post.path, 0, plants.length - 1)] ?? home;
    post.body.push(pictureOf(post), `<p>Filed under ${linkTo(tag)}. Look out for ${linkTo(plant)}.</p>`);
    tag.body.push(`<p>${linkTo(post)}</p>`);
  }

  const lists = [index];
  for (let number = 2; (number - 1) * POSTS_A_PAGE < posts.length; number++) {
    lists.push(page(`/journal/page/${number}`, `Journal, page ${number}`, index));
  }
  for (const [at, list] of lists.entries()) {
    const older = lists[at + 1];
    list.body.push(...listOf(posts.slice(at * POSTS_A_PAGE, (at + 1) * POSTS_A_PAGE)));
    if (older) list.body.push(`<p><a rel="next" href="${older.path}">Older posts</a></p>`);
  }
  index.body.push(`<p>Browse by ${linkTo(tagIndex)}.</p>`);
  return [...lists, ...posts, tagIndex, ...tags];
}

/** Every page of the site, the home page first. */
export function pages(): DemoPage[] {
  const home = page("/", "Welcome");
  const plain = Object.entries(SECTIONS).flatMap(([name, { title, pages }]) =>
    folder(home, name, title, pages),
  );
  const plants = catalogue(home, "Plants", COLLECTIONS);
  const shop = catalogue(home, "Shop", DEPARTMENTS);
  home.body.push(pictureOf(home));
  for (const each of plain.filter(({ path }) => path.startsWith("/gardens/")))
    each.body.push(pictureOf(each));
  for (const each of shop) each.delayMs += between(each.path, 90, 300);
  const orphan = page("/lantern-festival", "Lantern festival");
  return [home, ...plain, ...plants, ...shop, ...journal(home, plants), orphan];
}

/** A whole number from `least` to `most` that looks random, and is always the same for one seed. */
export function between(seed: string, least: number, most: number): number {
  return least + (createHash("sha256").update(seed).digest().readUInt32BE() % (most - least + 1));
}
