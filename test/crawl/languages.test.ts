import { expect, it } from "vitest";
import { readList } from "../../cli/sources/list/urls.ts";
import { at, findingsOf, graphOf, paths } from "../support/crawl.ts";
import { page, redirect, serveSite } from "../support/site.ts";
import { samplesOf } from "../support/walk.ts";

const SESSION = { "set-cookie": "id=1", "content-type": "text/html; charset=utf-8" };
const posted = (site) => site.requests.find(({ method }) => method === "POST");

it("warns of an error page in German, but not of an article or of the home page's other address", async () => {
  const home = page("Verein", "/artikel/9", "/hilfe", "/startseite", "/weg");
  const site = await serveSite({
    "/artikel/9": page("Seite nicht gefunden"),
    "/hilfe": page("Drucker nicht gefunden"),
    "*": home,
  });
  const warned = paths(findingsOf(await graphOf(site.url, { sitemap: false }), "soft-404"));
  expect(warned).toEqual(["/sitelume-soft-404-probe", "/artikel/9", "/weg"]);
});

it("leaves a calendar whose addresses and titles name their months in Polish", async () => {
  const names = Array.from({ length: 12 }, (_, month) =>
    new Date(2001, month).toLocaleString("pl", { month: "long" }),
  );
  const pathAt = (months) => `/wydarzenia/${Math.floor(months / 12)}/${names[months % 12]}`;
  const site = await serveSite({
    "/": page("Dom", pathAt(2010 * 12)),
    "*": ({ url }) => {
      const [, , year, name] = decodeURI(url).split("/");
      return name ? page(`${name} ${year}`, pathAt(year * 12 + names.indexOf(name) + 1)) : { status: 404 };
    },
  });
  const graph = await graphOf(site.url, { maxPages: 100 });
  expect(findingsOf(graph, "trap")).toMatchObject([{ message: expect.stringContaining("calendar") }]);
  expect(graph.nodes.length).toBeLessThan(30);
});

it.each(["Weiter", "次の20件へ"])("follows a search's results by a link that says %s", async (text) => {
  const results = (after) =>
    `<meta charset=utf-8><meta name=robots content=noindex><title>?</title><a href="?q=tee&nach=${after}">${text}</a>`;
  const site = await serveSite({
    "/": page("Home", "/liste?q=tee&nach=a"),
    "/liste?q=tee&nach=a": results("b"),
    "/liste?q=tee&nach=b": results("a"),
  });
  expect(paths((await graphOf(site.url)).nodes)).toContain("/liste?q=tee&nach=b");
});

it("does not take a date of return for the page to return to", async () => {
  const site = await serveSite({
    "/": page("Home", "/trips?return_date=friday"),
    "/trips?return_date=friday": page("Trips", "/rome?return_date=friday"),
    "/rome?return_date=friday": page("Rome"),
  });
  expect(paths((await graphOf(site.url)).nodes)).toContain("/rome?return_date=friday");
});

it("finds breadcrumbs by their label in French", async () => {
  const site = await serveSite({
    "/": page("Accueil", "/thes", "/sencha"),
    "/thes": page("Thés"),
    "/sencha": `<title>Sencha</title><nav aria-label="Fil d'Ariane"><a href="/">Accueil</a><a href="/thes">Thés</a></nav>`,
  });
  const { nodes } = await graphOf(site.url);
  expect(at(nodes, "/sencha").up).toBe(at(nodes, "/thes").id);
});

it.each([
  ["<p>Contrase&ntilde;a incorrecta", true],
  ["<p>パスワードが正しくありません。", true],
  ['{"error":"Falsches Passwort"}', true],
  ['<p class="invalid-password" data-error="Wrong password">Willkommen', false],
])("judges a login that answers %s", async (body, isRefused) => {
  const site = await serveSite({ "/in": { headers: SESSION, body }, "/": page("Home") });
  const crawl = graphOf(site.url, { loginUrl: "/in" });
  if (isRefused) await expect(crawl).rejects.toThrow("turned it down");
  else expect((await crawl).nodes).toHaveLength(1);
});

it.each([
  ["its address", "/inscription", "", "/entrer"],
  ["what it declares, whatever its address", "/neu", "autocomplete=current-password", "/join"],
])("tells the form that logs in by %s", async (_, other, declared, action) => {
  const form = (to, more = "") =>
    `<form method=post action=${to}><input type=password name=p ${more}></form>`;
  const site = await serveSite({
    "/login": form(other) + form(action, declared),
    "/": page("Home"),
    "*": redirect("/", 303, SESSION),
  });
  await graphOf(site.url, { loginForm: "/login", loginPassword: "x" });
  expect(posted(site).path).toBe(action);
});

it("fills a walk's form by what its fields declare, and then by their names", async () => {
  const fields =
    "<input name=plz><input name=txtemail><input name=preis autocomplete=tel><input name=n inputmode=numeric>";
  const site = await serveSite({ "/": `<form action=/sent>${fields}</form>`, "*": page("Sent") });
  await samplesOf(site.url, { hits: 10, forms: true });
  const { path } = site.requests.find((request) => request.path.startsWith("/sent"));
  expect(path).toMatch(/\?plz=12345&txtemail=\w+%40example\.com&preis=2025550123&n=\d+$/);
});

it.each([
  "Bild;Adresse\nhttps://a.test/1.png;https://a.test/\n;Summe",
  "画像,リンク\nhttps://a.test/1.png,https://a.test/\n,合計",
])("finds a spreadsheet's column of addresses, and passes over its total, in %j", (text) => {
  expect(readList(text).links.map(({ url }) => url)).toEqual(["https://a.test/"]);
});

it("with credentials, leaves alone what flushes or marks as read, and reads an archive", async () => {
  const acting = ["/admin/cache/flush", "/notifications/mark-all-read"];
  const reading = ["/lists/7/archive", "/docs/cache/flush", "/notifications"];
  const site = await serveSite({ "/": page("Home", ...acting, ...reading), "*": page("Page") });
  await graphOf(site.url, { cookie: "sid=1" });
  expect([...acting, ...reading].filter(site.count)).toEqual(reading);
});

const prose = (seed) => Array.from({ length: 120 }, (_, at) => `wort${seed}x${at}`).join(" ");
const grid = (days) => Array.from({ length: days }, (_, day) => `<td>${day + 1}`).join(" ");

it.each([
  ["reads a course to its end, since each week has a text of its own", prose, 61],
  [
    "leaves a calendar whose weeks have one text",
    (week) => `${prose(0)}<table><tr>${grid(28 + (week % 4))}</table>`,
    27,
  ],
])("%s", async (_, textOf, pages) => {
  const site = await serveSite({
    "/": page("Kurs", "/woche-1"),
    "*": ({ url }) => {
      const week = Number(/^\/woche-(\d+)$/.exec(url)?.[1]);
      return week
        ? page(`Woche ${week}`, `/woche-${Math.min(week + 1, 60)}`) + textOf(week)
        : { status: 404 };
    },
  });
  expect((await graphOf(site.url)).nodes).toHaveLength(pages);
});
