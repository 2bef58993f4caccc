import { expect, it } from "vitest";
import { at, graphOf } from "../support/crawl.ts";
import { page, redirect, serveSite } from "../support/site.ts";

const setting = (...cookies) => ({ "set-cookie": cookies.map((cookie) => `${cookie}; Path=/`) });
const inLanguage = (lang, body) => `<html lang=${lang}>${body}`;

/** A chain of pages, which are in Finnish for a visitor who has this cookie. */
function chainFor(cookie) {
  const to = (next) => (request) =>
    inLanguage(request.headers.cookie?.includes(cookie) ? "fi" : "en", page(next, next));
  return { "/a": to("/b"), "/b": to("/c"), "/c": to("/") };
}
const languagesOf = ({ nodes }) => ["/a", "/b", "/c"].map((path) => at(nodes, path).lang);

it.each([
  ["lang=fi", "/?x=1", "Other"],
  [".AspNetCore.Culture=c%3Dfi%7Cuic%3Dfi", "/choose", "Other"],
  ["site=fi", "/fi/", "Other"],
  ["pref=2", "/set-language?id=2", "Other"],
  ["pref=2", "/choose?id=2", "Suomi"],
])("stays in its language though %s is set at %s, with or without a redirect", async (cookie, href, text) => {
  const headers = setting(cookie);
  for (const answer of [{ headers, body: page("Etusivu") }, redirect("/b", 302, headers)]) {
    const home = inLanguage("en", `<a href="${href}">${text}</a><a href=/a>A</a>`);
    const site = await serveSite({ "/": home, [href]: answer, ...chainFor(cookie) });
    expect(languagesOf(await graphOf(site.url))).toEqual(["en", "en", "en"]);
  }
});

it("keeps the language that its start has chosen", async () => {
  const site = await serveSite({
    "/?lang=fi": { headers: setting("lang=fi"), body: inLanguage("fi", page("Etusivu", "/?lang=en", "/a")) },
    "/?lang=en": { headers: setting("lang=en"), body: page("Home") },
    ...chainFor("lang=fi"),
  });
  expect(languagesOf(await graphOf(`${site.url}?lang=fi`))).toEqual(["fi", "fi", "fi"]);
});

it("keeps a consent, and the session and the language of its own edition", async () => {
  const site = await serveSite({
    "/": page("Choose", "/?lang=fi", "/en/", "/a"),
    "/?lang=fi": { headers: setting("lang=fi", "consent=no"), body: page("Etusivu") },
    "/en/": { headers: setting("locale=en", "PHPSESSID=1", "basket=7"), body: page("Home") },
    "/a": page("A", "/b"),
  });
  await graphOf(site.url);
  const { cookie } = site.requests.find(({ path }) => path === "/b").headers;
  expect(cookie.split("; ").sort()).toEqual(["PHPSESSID=1", "basket=7", "consent=no", "locale=en"]);
});

it("gives a page the language cookie that it insists on, and no other page", async () => {
  const gate = ({ headers }) =>
    headers.cookie === "lang=fi" ? page("Sivu", "/a") : redirect("/sivu", 302, setting("lang=fi"));
  const home = { headers: setting("lang=en"), body: page("Home", "/sivu") };
  const site = await serveSite({ "/": home, "/sivu": gate, ...chainFor("lang=fi") });
  const graph = await graphOf(site.url);
  expect([at(graph.nodes, "/sivu").title, ...languagesOf(graph)]).toEqual(["Sivu", "en", "en", "en"]);
});

it.each(["/?lang=fi", "/language/fi"])(
  "stays in its language though %s notes the choice in the session",
  async (href) => {
    const languages = new Map();
    const inSession = (answer) => (request) => {
      const session = request.headers.cookie ?? `PHPSESSID=${languages.size}`;
      languages.set(session, request.url === href ? "fi" : (languages.get(session) ?? "en"));
      return { headers: setting(session), body: inLanguage(languages.get(session), answer) };
    };
    const site = await serveSite({
      "/": inSession(page("Home", href, "/a")),
      [href]: inSession(page("Etusivu")),
      "/a": inSession(page("A", "/b")),
      "/b": inSession(page("B", "/c")),
      "/c": inSession(page("C")),
    });
    expect(languagesOf(await graphOf(site.url))).toEqual(["en", "en", "en"]);
    expect(languages.size).toBe(2);
  },
);
