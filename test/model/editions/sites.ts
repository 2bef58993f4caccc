// Small sites in several languages and versions.

import { graphOf, pathOf } from "../../support/crawl.ts";
import { serveSite } from "../../support/site.ts";

export const a = (href, text = "More") => `<a href="${href}">${text}</a>`;
export const nav = (...links) => `<nav>${links.join(" ")}</nav>`;
export const hreflang = (codes) =>
  Object.entries(codes)
    .map(([code, href]) => `<link rel=alternate hreflang=${code} href="${href}">`)
    .join("");

/** Eighty words that depend only on the seed. */
export const prose = (seed) =>
  `<p>${Array.from({ length: 80 }, (_, at) => `${seed.replace(/\W/g, "")}word${at}`).join(" ")}</p>`;

export const doc = ({ lang = "", title, head = "", menu = "", text = title, body = "" }) =>
  `<html${lang && ` lang=${lang}`}><meta charset=utf-8><title>${title}</title>${head}<body>${menu}` +
  `<main><h1>${title}</h1>${prose(text)}${body}</main>`;

/** A page for each name in each edition. Each links to all of its own edition. */
export function routesOf(editions, names, pathAt, more = (_edition, _name) => ({})) {
  const pages = editions.flatMap((edition) =>
    names.map((name) => {
      const { menu = "", ...fields } = more(edition, name);
      const own = nav(...names.map((other) => a(pathAt(edition, other), other || "Home")));
      return [pathAt(edition, name), doc({ title: `${name} ${edition}`, menu: own + menu, ...fields })];
    }),
  );
  return Object.fromEntries(pages);
}

/** Adds links to the start page. */
export const linking = (routes, ...hrefs) => ({
  ...routes,
  "/": (routes["/"] ?? doc({ lang: "en", title: "Start" })) + hrefs.map((href) => a(href)).join(""),
});

export async function crawled(routes, options = {}, start = "/") {
  const { origin } = await serveSite(routes);
  return graphOf(origin + start, options);
}

/** Each edition as its id, its name, its front and how many pages it has. */
export const editionsOf = ({ graph }) =>
  (graph.editions ?? []).map(
    ({ id, name, url, pages }) => `${id || "start"} ${name} ${pathOf(url)} ${pages}`,
  );

export const PAGES = ["", "about", "prices", "contact"];
export const NAMES = { en: "English", de: "Deutsch", ja: "日本語" };
export const inFolder = (language, name) => (language === "en" ? `/${name}` : `/${language}/${name}`);

/** A manual in two languages and three versions, with a switcher for each. */
export function manual(more = (_edition, _name) => ({})) {
  const pathAt = (language, version, name) =>
    inFolder(language, `docs/${version === "3.0" ? "" : `${version}/`}${name}`);
  const versions = ["3.0", "2.0", "1.0"];
  const editions = ["en", "de"].flatMap((language) => versions.map((version) => `${language} ${version}`));
  const languageLinks = (at) => nav(...["en", "de"].map((language) => a(at(language), NAMES[language])));
  const versionLinks = (language, name) => nav(...versions.map((one) => a(pathAt(language, one, name), one)));
  const docs = routesOf(
    editions,
    PAGES,
    (edition, name) => pathAt(...edition.split(" "), name),
    (edition, name) => {
      const [lang, version] = edition.split(" ");
      const menu = languageLinks((other) => pathAt(other, version, name)) + versionLinks(lang, name);
      return { lang, title: `Docs ${name} ${lang}`, menu, ...more(edition, name) };
    },
  );
  const fronts = ["en", "de"].map((lang) => {
    const menu = languageLinks((other) => inFolder(other, "")) + versionLinks(lang, "");
    return [inFolder(lang, ""), doc({ lang, title: `Kettle ${lang}`, menu })];
  });
  return { ...docs, ...Object.fromEntries(fronts) };
}
