// The site that the fixtures were made from. They hold its address and its grades, so it must not change.
import { setTimeout as sleep } from "node:timers/promises";
import { file, redirect, startSite } from "../support/site.ts";

/** Below the range from which systems give out free ports, so no other test has it by chance. */
const PORT = 23_917;
export const ORIGIN = `http://127.0.0.1:${PORT}`;

/** Long enough ago that these pages are stale on whatever day they are graded. */
const LONG_AGO = "2001-02-03";

const html = (title: string, head: string, body: string): string =>
  `<!doctype html><html lang="en"><head><title>${title}</title>\n${head}</head>\n<body>${body}</body></html>`;
const description = (text: string): string => `<meta name="description" content="${text}">`;

/** Five pages, which between them have everything that a scan stores about a page. */
function pagesIn(folder: string) {
  return {
    [`${folder}sound`]: html(`Sound ${folder}`, description(folder), '<h1 id="top">Sound</h1>'),
    [`${folder}inaccessible`]: `<!doctype html><title>Inaccessible ${folder}</title>
      <meta name="viewport" content="user-scalable=no">
      <h1 id="twice">Old Brand</h1><h4 id="twice">Old <b>Brand</b> since 1999</h4>
      <img src="/old-logo.png"><img src="/gone.png"><input name="q"><a href="sound"></a><button></button>
      <iframe src="sound"></iframe><div role="nonsense" class="banner"></div>`,
    [`${folder}hidden`]: html(
      "Same title",
      `${description("Same description")}<meta name="robots" content="noindex">
      <meta property="article:published_time" content="${LONG_AGO}">`,
      `<a href="/gone">Gone from ${folder}</a> <a href="sound#nowhere">Nowhere</a> <a href="moved">Moved</a>`,
    ),
    [`${folder}confused`]: html(
      "Same title",
      `${description("Same description")}<meta property="article:modified_time" content="${LONG_AGO}">
      <link rel="canonical" href="confused"><link rel="canonical" href="sound">
      <link rel="alternate" hreflang="not a language" href="sound">`,
      `<p>Old Brand in ${folder}</p>`,
    ),
    [`${folder}heavy`]: {
      headers: { "last-modified": new Date(LONG_AGO).toUTCString() },
      body: html(
        `Heavy ${folder}`,
        '<link rel="stylesheet" href="/style.css"><script src="/script.js"></script>',
        '<img alt="A logo" src="/old-logo.png" srcset="/old-logo.png 1x, /large-logo.png 2x">',
      ),
    },
  };
}

/** A crawl reads the pages in `early/` before those in `late/`. */
function section(root: string) {
  const pages = { ...pagesIn(`${root}early/`), ...pagesIn(`${root}late/`) };
  const links = Object.keys(pages).map((path) => `<a href="${path}">${path}</a>`);
  return {
    [root]: html(`Home of ${root}`, description(root), links.join("\n")),
    ...pages,
    [`${root}early/moved`]: redirect("sound"),
    [`${root}late/moved`]: redirect("sound"),
  };
}

/** How many pages of a section a crawl has read when it comes to the first in `late/`. */
export const EARLY_PAGES = 6;

const LISTED = ["/shop/", "/blog/", "/news/"].flatMap((root) => [root, `${root}early/hidden`]);
const entries = LISTED.map((path) => `<url><loc>${ORIGIN}${path}</loc><lastmod>${LONG_AGO}</lastmod></url>`);

const ROUTES = {
  ...section("/shop/"),
  ...section("/blog/"),
  ...section("/news/"),
  "/sitemap.xml": file("application/xml", `<urlset>\n${entries.join("\n")}</urlset>`),
  "/old-logo.png": file("image/png", "x".repeat(4000)),
  "/large-logo.png": file("image/png", "x".repeat(16_000)),
  "/style.css": file("text/css", "p { margin: 0 }\n".repeat(200)),
  "/script.js": file("text/javascript", "0;"),
};

/** Waits for up to three minutes while another run of these tests on the same machine has the port. */
export async function startFixtureSite(): ReturnType<typeof startSite> {
  for (let tries = 1; ; tries++) {
    try {
      return await startSite({ ...ROUTES }, { port: PORT });
    } catch (error) {
      if (error.code !== "EADDRINUSE" || tries === 180) throw error;
      await sleep(1000);
    }
  }
}
