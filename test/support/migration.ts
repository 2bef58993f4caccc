// A small site before and after a move, in which two pages get new addresses and one is deleted.

import { page } from "./site.ts";

const TEXTS = {
  Descaling:
    "Pour in vinegar and water, bring it to the boil, and let it stand until the chalk has come off.",
  Polishing:
    "Copper gets its colour back from lemon juice and salt, if you dry it at once with a soft cloth.",
  Vouchers:
    "We no longer sell gift cards, but those that you still have can be paid out at any of our shops.",
};

export const article = (title: keyof typeof TEXTS): string =>
  `<!doctype html><title>${title}</title><main><h1>${title}</h1><p>${TEXTS[title]}</p></main>`;

export const OLD_PAGES = {
  "/faq/1.html": article("Descaling"),
  "/faq/2.html": article("Polishing"),
  "/faq/3.html": article("Vouchers"),
};
export const NEW_PAGES = {
  "/care/limescale.html": article("Descaling"),
  "/care/shine.html": article("Polishing"),
};
export const MOVED = { "/faq/1.html": "/care/limescale.html", "/faq/2.html": "/care/shine.html" };

export const withHome = (pages) => ({ "/": page("Home", ...Object.keys(pages)), ...pages });

export const filesOf = (pages) =>
  Object.fromEntries(Object.entries(pages).map(([path, html]) => [path.slice(1) || "index.html", html]));
