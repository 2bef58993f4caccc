import { EXTRAS, SENTENCES, SHOP_TEMPLATE, SITE_NAME } from "./contents.ts";
import { between, type DemoPage, linkTo } from "./pages.ts";

const SENTENCES_A_PARAGRAPH = 3;
const FOUNDED = 1887;
const YEARS_OPEN = 140;

export const STYLESHEET = `@font-face { font-family: Text; src: local("Georgia"), url(text.woff2); }
@font-face { font-family: Headings; src: local("Georgia"), url(headings.woff2); }
body { max-width: 42rem; margin: auto; padding: 1rem; font: 1.1rem/1.6 Text, serif; background: #f7f6ee; color: #22301f; }
h1, h2 { font-family: Headings, serif; }
nav { display: flex; flex-wrap: wrap; gap: 0 1rem; }
a { color: #256b3a; }
img, video { max-width: 100%; height: auto; border-radius: 8px; }
`;

export function html(page: DemoPage, menu: DemoPage[]): string {
  const template = page.path.startsWith("/shop/") ? SHOP_TEMPLATE : "";
  const first = between(page.path, 0, SENTENCES.length);
  const prose = Array.from({ length: page.paragraphs }, (_, at) => `<p>${paragraph(page, first + at)}</p>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.path !== "/" ? `${page.title} | ` : ""}${SITE_NAME}</title>
<meta name="description" content="${page.title}, at ${SITE_NAME}. ${SENTENCES[first % SENTENCES.length]}">
<link rel="stylesheet" href="/assets/site.css">
<link rel="icon" href="/images/icon.svg">
<script src="/assets/site.js" defer></script>
</head>
<body>
<nav aria-label="Sections"><a href="/">${SITE_NAME}</a> ${menu.map(linkTo).join(" ")}</nav>
<main>
${page.up ? `<p><a rel="up" href="${page.up.path}">${page.up.title}</a></p>` : ""}
<h1>${page.title}</h1>
${[template, ...page.body, EXTRAS[page.path] ?? "", ...prose].join("\n")}
</main>
<footer><a href="/about/contact">Contact</a> · <a href="/about/privacy">Privacy</a></footer>
</body>
</html>
`;
}

/** It names its page. Text that most pages share would be taken for the template, and left out of their Markdown. */
function paragraph({ title }: DemoPage, number: number): string {
  const sentence = (_: unknown, at: number): string => SENTENCES[(number + 2 * at) % SENTENCES.length] ?? "";
  const opening = `This is from our notes of ${FOUNDED + (number % YEARS_OPEN)}, under “${title}”.`;
  return [opening, ...Array.from({ length: SENTENCES_A_PARAGRAPH }, sentence)].join(" ");
}

/** A flower head. The number of its seeds sets the size of the file. */
export function picture(path: string): string {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  const hue = between(path, 0, 359);
  const count = path.endsWith("/icon.svg") ? 40 : between(`${path} seeds`, 300, 5000);
  const spacing = 150 / Math.sqrt(count);
  const seeds = Array.from({ length: count }, (_, at) => {
    const x = spacing * Math.sqrt(at) * Math.cos(at * goldenAngle);
    const y = spacing * Math.sqrt(at) * Math.sin(at * goldenAngle);
    return `<circle cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="${(spacing * 0.7).toFixed(1)}"/>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-320 -160 640 320">
<rect x="-320" y="-160" width="640" height="320" fill="#22301f"/>
<g fill="hsl(${hue} 70% 70%)">${seeds.join("")}</g>
</svg>
`;
}

/** A script of about this many bytes, which only declares data. */
export function script(bytes: number): string {
  const sentences = JSON.stringify(SENTENCES);
  return `self.hints = [${Array(Math.ceil(bytes / sentences.length)).fill(sentences)}];\n`;
}

export function sitemap(origin: string, pages: DemoPage[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${pages.map(({ path }) => `<url><loc>${origin}${path}</loc></url>`).join("\n")}
</urlset>
`;
}

// The demo's one app. Its page is empty until its script runs, and its views are hash routes.

export const FINDER_PATH = "/plants/finder";

const PLACES = {
  sun: {
    title: "Plants for full sun",
    plants: ["perennials/coneflower", "perennials/yarrow", "alpines/thrift"],
  },
  shade: { title: "Plants for shade", plants: ["perennials/hosta", "ferns/lady-fern", "trees/yew"] },
  damp: { title: "Plants for damp ground", plants: ["ferns/royal-fern", "trees/dawn-redwood"] },
};

export const FINDER_HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Plant finder | ${SITE_NAME}</title>
<link rel="stylesheet" href="/assets/site.css">
<main id="app"></main>
<script src="/assets/finder.js"></script>
`;

export const FINDER_SCRIPT = `const places = ${JSON.stringify(PLACES)};
const item = (href, text) => '<li><a href="' + href + '">' + text + "</a>";
function show() {
  const name = location.hash.slice(2);
  const { title = name ? "Page not found" : "Plant finder", plants } = places[name] ?? {};
  const items = plants
    ? plants.map((path) => item("/plants/" + path, path.split("/")[1].replace("-", " ")))
    : Object.keys(places).map((each) => item("#/" + each, places[each].title));
  document.title = title + " | ${SITE_NAME}";
  app.innerHTML = '<p><a rel="up" href="' + (name ? "#/" : "/plants/") + '">Back</a><h1>' + title + "</h1><ul>" + items.join("");
}
addEventListener("hashchange", show);
show();
`;
