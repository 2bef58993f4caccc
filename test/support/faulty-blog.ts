import { soundPage } from "./health.ts";
import { file } from "./site.ts";

/**
 * A home page and 20 pages. Its template has two dead links, `imprint` and `feed`, and a `logo` without alternative
 * text. Six archive pages link to the dead folder `old`, one post has a `typo`, and three have `photos` without it.
 * The faults that are named are mended.
 */
export function blog(...mended: string[]) {
  const fault = (name, html) => (mended.includes(name) ? "" : html);
  const link = (href) => `<a href="${href}">${href}</a>`;
  const template =
    fault("imprint", link("/imprint")) +
    fault("feed", link("/feed")) +
    fault("logo", '<img src="/logo.png">');
  const bodies = {};
  for (let n = 0; n < 14; n++) bodies[`/posts/${n}`] = n < 3 ? fault("photos", `<img src="/${n}.png">`) : "";
  for (let n = 0; n < 6; n++) bodies[`/archive/${n}`] = fault("old", link(`/old/${n}`));
  bodies["/posts/7"] = fault("typo", link("/typo"));
  bodies["/"] = Object.keys(bodies).map(link).join("");
  const pages = Object.entries(bodies).map(([path, body]) => [
    path,
    soundPage(`Page ${path}`, template + body),
  ]);
  const images = ["logo", 0, 1, 2].map((name) => [`/${name}.png`, file("image/png", "png")]);
  return Object.fromEntries([...pages, ...images]);
}
