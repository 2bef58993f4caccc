// The demo's one app. Its page is empty until its script runs, and its views are hash routes.

import { SITE_NAME } from "./contents.ts";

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
