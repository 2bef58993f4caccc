import { setTimeout as sleep } from "node:timers/promises";
import { startSite } from "../../support/site.ts";

const DEPARTMENTS = 12;
const SHELVES = 40;
const RELATED = 12;

const range = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const link = (href, text = href) => `<a href="${href}">${text}</a>\n`;
const shelfPath = (shelf) => `/department-${shelf % DEPARTMENTS}/shelf-${shelf}/`;
const itemPath = (item) => `${shelfPath(item % (DEPARTMENTS * SHELVES))}item-${item}`;

function page(title, main) {
  const menu = range(DEPARTMENTS, (at) => link(`/department-${at}/`, `Department ${at}`)).join("");
  return `<!doctype html><html lang="en"><title>${title} | The shop</title>
<meta name="description" content="All about ${title}, with its price, its measures and what our customers say of it.">
<link rel="stylesheet" href="/shop.css"><nav>${link("/", "Home")}${menu}</nav>
<main><h1>${title}</h1><p>This is ${title}.</p>${main.join("")}</main><footer>${link("/terms", "Terms")}</footer>`;
}

/** A shop of about this many pages. Its footer has a dead link, and one item in 200 is gone. */
function shop(pages) {
  const shelves = DEPARTMENTS * SHELVES;
  const items = pages - shelves - DEPARTMENTS - 2;
  const toItem = (item) => link(itemPath(item), `Item ${item}`);
  return ({ url }) => {
    const [, kind, digits] = /(department|shelf|item)-(\d+)\/?$/.exec(url) ?? [];
    const number = Number(digits);
    if (url === "/") return page("Home", []);
    if (url === "/shop.css") return { headers: { "content-type": "text/css" }, body: "p { margin: 0 }" };
    if (url.endsWith(".png")) return { headers: { "content-type": "image/png" }, body: "x".repeat(2000) };
    if (kind === "department") {
      const links = range(SHELVES, (at) => link(shelfPath(at * DEPARTMENTS + number)));
      return page(`Department ${number}`, links);
    }
    if (kind === "shelf") {
      const links = range(Math.ceil((items - number) / shelves), (at) => toItem(at * shelves + number));
      return page(`Shelf ${number}`, links);
    }
    if (kind !== "item" || number % 200 === 199) return { status: 404 };
    const related = range(RELATED, (at) => toItem((number * 31 + at * 7919) % items));
    return page(`Item ${number}`, [`<img src="/photos/${number % 5000}.png" alt="">`, ...related]);
  };
}

/** The id of the server's finished job. If it has none, this crawls the shop first. */
export async function finishedJob(server, pages) {
  const [made] = (await server.json("/api/crawls")).items;
  if (made?.state === "done") return made.id;
  const site = await startSite({ "*": shop(pages) });
  const { id } = await server.json("/api/crawls", {
    json: { url: site.url, maxPages: pages, concurrency: 16 },
  });
  while ((await server.json(`/api/crawls/${id}`)).state !== "done") await sleep(1000);
  site.close();
  return id;
}
