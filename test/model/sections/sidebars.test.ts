import { describe, expect, it } from "vitest";
import { readHtml } from "../../../worker/crawl/parse/html/html.ts";
import { pathName } from "../../../worker/model/sections/names.ts";
import { sectionsOfGraph } from "../../../worker/model/sections/of-graph.ts";
import { sectionNamesOf } from "../../../worker/model/sections/sections.ts";
import { graphOf } from "../../support/crawl.ts";
import { page, serveSite, sitemap } from "../../support/site.ts";

const documentOf = (title, around = "", text = "", lang = "en") =>
  `<!doctype html><html lang="${lang}"><title>${title}</title>${around}<main><h1>${title}</h1>${text}</main>`;
const link = (href, text = href) => `<a href="${href}">${text}</a>`;
const each = (items, write) => items.map(write).join("");

/** By path: a page's sections and its label, joined by " > ". The saved graph must give what the crawl did. */
async function placesIn(routes) {
  const graph = await graphOf((await serveSite(routes)).url);
  const sections = sectionsOfGraph(JSON.parse(JSON.stringify(graph)));
  expect(graph.nodes.map(({ id }) => sectionNamesOf(sections, id))).toEqual(
    graph.nodes.map((n) => n.section),
  );
  return Object.fromEntries(
    graph.nodes.map(({ id, url, section }) => [
      new URL(url).pathname,
      [...section, sections.names[id]].join(" > "),
    ]),
  );
}

const GROUPS = { Basics: ["Install", "Configure"], Recipes: ["Deploy", "Debug"] };
const pathOf = (name) => `/${name.toLowerCase()}/`;
const item = (name) => link(pathOf(name), name);
const entries = (names) => each(names, (name) => `<li>${item(name)}</li>`);
const groups = (write) => each(Object.entries(GROUPS), ([group, names]) => write(group, names));

describe("a sidebar's groups are sections, and its words are labels", () => {
  const sidebars = {
    "groups that are collapsed, link to their first page, and end no entry": (shown) =>
      `<nav><ul>${groups(
        (group, names) =>
          `<li><div><a role=button href=${pathOf(names[0])}><span>${group}</span></a></div>${
            names.includes(shown) ? `<ul>${each(names, (name) => `<li>${item(name)}`)}</ul>` : ""
          }`,
      )}</ul></nav>`,
    "labels that submenus repeat, under the site's name": () =>
      `<nav><label>Tool</label><div>${link("/", "Source")}</div><ul>${groups(
        (group, names) =>
          `<li><input type=checkbox><label>${group}</label><nav><label>${group}</label><ul>${entries(names)}</ul></nav></li>`,
      )}</ul></nav>`,
    "captions before lists, where the page's own link is a bare #": (shown) =>
      `<div role=navigation><h3>Navigation</h3>${groups(
        (group, names) =>
          `<p class=caption><span>${group}</span></p><ul>${each(names, (name) =>
            name === shown
              ? `<li class=current><a class="current reference" href="#">${name}</a><ul><li>${link("#top", "Steps")}</ul></li>`
              : entries([name]),
          )}</ul>`,
      )}</div>`,
    "boxes without any list": () =>
      `<aside><nav><span class=visually-hidden>Sidebar</span>${groups(
        (group, names) =>
          `<div><section><div role=button><div></div><h2>${group}</h2></div><div>${each(
            names,
            (name) => `<div><div><div></div>${link(pathOf(name), `<p>${name}</p>`)}</div></div>`,
          )}</div></section></div>`,
      )}</nav></aside>`,
    "bold words among plain links": () =>
      `<aside><div>${groups((group, names) => `<strong>${group}</strong>${each(names, item)}`)}</div></aside>`,
    "titles that are entries of the same list": () =>
      `<nav><ol>${groups((group, names) => `<li class=part-title>${group}</li>${entries(names)}`)}</ol></nav>`,
    "buttons that scripts unfold, with styles, icons, and links that lack their slash": (shown) =>
      `<nav><ul>${groups(
        (group, names) =>
          `<li><style>.a{b:c}</style><button>${group}<svg><title>Unfold</title></svg></button>${
            names.includes(shown) ? `<ul>${entries(names).replaceAll('/"', '"')}</ul>` : ""
          }</li>`,
      )}</ul></nav>`,
    "details and summaries, with a description in each link": () =>
      `<nav>${groups(
        (group, names) =>
          `<details><summary>${group}</summary><div>${each(names, (name) =>
            link(pathOf(name), `<div>${name}</div><div>Learn all about it</div>`),
          )}</div></details>`,
      )}</nav>`,
    "drop-downs, where the page's own item is no link": (shown) =>
      `<div id=menu><ul>${groups(
        (group, names) =>
          `<li class="${names.includes(shown) ? "active" : ""}"><a href="#">${group}</a><ul>${each(
            names,
            (name) => (name === shown ? `<li class=active><b>${name}</b></li>` : entries([name])),
          )}</ul></li>`,
      )}</ul></div>`,
    "a table's cell that nothing marks as a menu": () =>
      `<table><tr><td><ul>${groups((group, names) => `<li>${group}<ul>${entries(names)}</ul>`)}</ul></table>`,
    "a list of definitions": () =>
      `<nav><dl>${groups((group, names) => `<dt>${group}</dt>${each(names, (name) => `<dd>${item(name)}</dd>`)}`)}</dl></nav>`,
  };

  it.each(Object.entries(sidebars))("with %s", async (_, sidebar) => {
    const names = Object.values(GROUPS).flat();
    const routes = { "/": documentOf("Tool", "", each(names, item)) };
    for (const name of names) {
      routes[pathOf(name)] = documentOf(`How to ${name.toLowerCase()} the tool`, sidebar(name));
      routes[pathOf(name).slice(0, -1)] = { status: 301, headers: { location: pathOf(name) } };
    }
    const places = await placesIn(routes);
    expect(names.map((name) => places[pathOf(name)])).toEqual([
      "Basics > Install",
      "Basics > Configure",
      "Recipes > Deploy",
      "Recipes > Debug",
    ]);
  });
});

describe("a book's numbered chapters have their parts in the next entry", () => {
  const chapters = (target) => {
    const entry = (number, name) =>
      `<li><a href="${name}.html"${target}><strong>${number}</strong> ${name}</a></li>`;
    return `<ol>${entry("1.", "Types")}<li><ol>${entry("1.1.", "Numbers")}${entry("1.2.", "Text")}</ol></li>
      ${entry("2.", "Loops")}${entry("3.", "Files")}<li><ol>${entry("3.1.", "Paths")}</ol></li></ol>`;
  };

  it.each([
    ["on each page", `<nav>${chapters("")}</nav>`],
    ["in a frame", '<nav><noscript><iframe src="toc.html"></iframe></noscript></nav>'],
  ])("%s", async (_, sidebar) => {
    const names = ["Types", "Numbers", "Text", "Loops", "Files", "Paths"];
    const places = await placesIn({
      "/": documentOf("Book", sidebar),
      "/toc.html": `<!doctype html><body>${chapters(' target="_parent"')}`,
      ...Object.fromEntries(names.map((name) => [`/${name}.html`, documentOf(`All on ${name}`, sidebar)])),
    });
    expect(names.map((name) => places[`/${name}.html`])).toEqual([
      "Types",
      "Types > Numbers",
      "Types > Text",
      "Loops",
      "Files",
      "Files > Paths",
    ]);
  });
});

it("a page keeps only its own way through a long sidebar", () => {
  const many = Array.from({ length: 500 }, (_, at) => `Page${at}`);
  const text = documentOf("Seven", `<nav><ul><li>${item("All")}<ul>${entries(many)}</ul></ul></nav>`);
  expect(readHtml({ text, encoding: "UTF-8" }, "https://site.test/page7/").content.submenus).toEqual([
    [
      ["All", "https://site.test/all/"],
      ["Page7", "https://site.test/page7/"],
    ],
  ]);
});

it("two sidebars keep their groups of one name apart", async () => {
  const routes = { "/": documentOf("Tool", "", link("/guide/a") + link("/api/c")) };
  for (const [folder, first, second] of ["guide a b", "api c d"].map((words) => words.split(" "))) {
    const sidebar = `<nav><h2>Basics</h2>${link(first, `On ${first}`)}<h2>More</h2>${link(second, `On ${second}`)}</nav>`;
    const own = `<nav>${link(first, "")}</nav>`;
    for (const name of [first, second]) routes[`/${folder}/${name}`] = documentOf(name, sidebar + own);
    routes[`/${folder}/old`] = documentOf("Old");
    routes["/"] += link(`/${folder}/old`);
  }
  expect(await placesIn(routes)).toMatchObject({
    "/guide/a": "Guide > Basics > On a",
    "/guide/old": "Guide > Old",
    "/api/c": "Api > Basics > On c",
  });
});

it("a page knows its item by its heading, where that item is only no link", async () => {
  const menu = `<nav><ul><li>Company<ul><li>Team<li>${link("/jobs", "Jobs")}</ul><li>${link("/", "Home")}</ul></nav>`;
  const places = await placesIn({
    "/": documentOf("Home", "", link("/team")),
    "/team": documentOf("Team", menu),
  });
  expect(places["/team"]).toBe("Company > Team");
});

it("a chapter that fills a folder needs no heading for that folder", async () => {
  const parts = ["layout", "drain", "insert"];
  const sidebar = `<nav><ol><li>${link("/vec/vec", "Vectors")}<ol>${each(parts, (name) => `<li>${link(`/vec/${name}`, name)}`)}</ol></ol></nav>`;
  const routes = Object.fromEntries(
    ["vec", ...parts].map((name) => [`/vec/${name}`, documentOf(name, sidebar)]),
  );
  const places = await placesIn({ "/": documentOf("Book", sidebar), ...routes });
  expect(places["/vec/drain"]).toBe("Vectors > drain");
});

it("a blog's box of recent posts is no section", async () => {
  const posts = ["Rye", "Spelt", "Oats", "Millet", "Barley", "Teff", "Rice"];
  const sidebar = `<aside><div><h3>Recent posts</h3><ul>${entries(posts.slice(0, 3))}</ul></div>
    <div><h3>Friends</h3><ul><li>${link("mailto:a@site.test", "Ann")}</ul></div></aside>`;
  const places = await placesIn({
    "/": documentOf("Grains", sidebar, each(posts, item)),
    ...Object.fromEntries(posts.map((name) => [pathOf(name), documentOf(name, sidebar)])),
  });
  expect(posts.map((name) => places[pathOf(name)])).toEqual(posts);
});

describe("a label", () => {
  it("is the menu's word, and not that of a link which every page has to itself", async () => {
    const pageAt = (path, title) =>
      documentOf(
        title,
        `<nav>${link(path, "Read")}${link("/", "Home")}</nav><nav>${link("/", "Home")}${link("/work", "Services (3)")}${link("/#map", "Map")}</nav>`,
        link("/rye") + link("/oats"),
      );
    const places = await placesIn({
      "/": pageAt("/", "Bakery"),
      "/work": pageAt("/work", "Catering and other services for weddings and offices in all of the county"),
      "/rye": pageAt("/rye", "Rye"),
      "/oats": pageAt("/oats", "Oats"),
    });
    expect(places).toEqual({ "/": "Bakery", "/work": "Services", "/rye": "Rye", "/oats": "Oats" });
  });

  it("is not the name of the language that the page is in", async () => {
    const switcher = `<nav>${link("/awards", "English")}${link("/ar/", "العربية")}</nav>`;
    const places = await placesIn({
      "/": documentOf("Clinic", "", link("/awards")),
      "/awards": documentOf("Our awards", switcher),
    });
    expect(places["/awards"]).toBe("Our awards");
  });

  it("is otherwise the title less what its siblings share", async () => {
    const others = Array.from({ length: 12 }, (_, at) => `/page-${"abcdefghijkl"[at]}`);
    const loaves = ["Rye", "Spelt", "Oats"];
    const places = await placesIn({
      "/": documentOf(
        "Bakery",
        "",
        each([...others, "/bread/"], (path) => link(path)),
      ),
      "/bread/": documentOf(
        "Bread",
        "",
        each(loaves, (name) => link(name)),
      ),
      ...Object.fromEntries(others.map((path) => [path, documentOf(path)])),
      ...Object.fromEntries(loaves.map((name) => [`/bread/${name}`, documentOf(`Our loaves: ${name}`)])),
    });
    expect(places["/bread/Rye"]).toBe("Bread > Rye");
  });

  it("never has a route's host", () => {
    const urls = ["/#/plants/fern", "/app/#!/caf%C3%A9", "/#/"].map((path) => `https://site.test${path}`);
    expect(urls.map(pathName)).toEqual(["/plants/fern", "/café", "site.test"]);
  });
});

describe("each edition is a branch of the same shape", () => {
  const names = Object.values(GROUPS).flat();
  const switcher = (path) =>
    `<nav><a hreflang=en lang=en href="${path}">English</a> <a hreflang=de lang=de href="/de${path}">Deutsch</a></nav>`;

  it("where a page without a sidebar lies as its twin does, under a translated heading", async () => {
    const german = { Basics: "Grundlagen", Recipes: "Rezepte" };
    const sidebar = `<nav><ul>${groups((group, members) => `<li>${group}<ul>${entries(members)}</ul>`)}</ul></nav>`;
    const translated = sidebar.replace(/Basics|Recipes/g, (word) => german[word]).replaceAll('="/', '="/de/');
    const routes = {
      "/": documentOf("Tool", switcher("/"), each(names, item)),
      "/de/": documentOf("Werkzeug", switcher("/"), link("/de/install/"), "de"),
    };
    for (const name of names) {
      const path = pathOf(name);
      routes[path] = documentOf(name, switcher(path) + sidebar);
      routes[`/de${path}`] = documentOf(
        `Zu ${name}`,
        switcher(path) + (name === "Debug" ? "" : translated),
        "",
        "de",
      );
    }
    expect(await placesIn(routes)).toMatchObject({
      "/debug/": "Recipes > Debug",
      "/de/": "Deutsch",
      "/de/install/": "Deutsch > Grundlagen > Install",
      "/de/debug/": "Deutsch > Rezepte > Zu Debug",
    });
  });

  it("where a version's first page stays in its chapter", async () => {
    const routes = { "/": documentOf("Tool", "", link("/docs/")) };
    const paths = ["/", ...names.slice(1).map(pathOf)];
    for (const base of ["/docs", "/docs/1.4"]) {
      const sidebar = groups((group, members) => `<li>${group}<ul>${entries(members)}</ul>`)
        .replace("/install/", "/")
        .replaceAll('="/', `="${base}/`);
      for (const path of paths) {
        const versions = `<li><a href="#">Version</a><ul><li>${link(`/docs${path}`, "v2.0")}<li>${link(`/docs/1.4${path}`, "v1.4")}</ul>`;
        routes[base + path] = documentOf(
          `${base} ${path}`,
          `<nav><ul>${versions}</ul></nav><nav><ul>${sidebar}</ul></nav>`,
        );
      }
    }
    expect(await placesIn(routes)).toMatchObject({
      "/docs/": "Docs > Basics > Install",
      "/docs/debug/": "Docs > Recipes > Debug",
      "/docs/1.4/": "v1.4 > Basics > Install",
      "/docs/1.4/debug/": "v1.4 > Recipes > Debug",
    });
  });
});

it("a page of the menu stays out of the categories, though the sitemap names it by another address", async () => {
  const menu = '<a href="/about/">About</a><a href="/category/tea/">Tea</a>';
  const posts = Array.from({ length: 9 }, (_, n) => `/2026/01/0${n + 1}/post/`);
  const about = `<title>About</title>${menu}<main>${"We are a small shop that sells tea. ".repeat(9)}</main>`;
  const site = await serveSite({
    ...Object.fromEntries(posts.map((path) => [path, page(path) + menu])),
    "/": page("Home") + menu,
    "/category/tea/": page("Tea", ...posts) + menu,
    "/about/": about,
    "/about/index.html": about,
  });
  site.routes["/sitemap.xml"] = sitemap(`${site.url}about/index.html`);
  const { nodes } = await graphOf(site.url);
  expect(nodes.filter(({ url }) => url.includes("about")).map(({ section }) => section)).toEqual([[], []]);
});

it("labels the start with the site's name, though its title begins with that and the others end with it", async () => {
  const paths = ["/a", "/b", "/c"];
  const site = await serveSite({
    "/": page("Kettle: The fastest way to boil water", ...paths),
    ...Object.fromEntries(paths.map((path) => [path, page(`Part ${path} | Kettle`)])),
  });
  expect(sectionsOfGraph(await graphOf(site.url)).names[0]).toBe("Kettle");
});
