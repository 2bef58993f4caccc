import fc from "fast-check";
import { graphOf } from "./site-shapes.ts";

const path = fc
  .array(fc.constantFrom("/a", "/b", "/page/2", "/page/3", "/", "-1", "-2", "?q", "%", "/index.html"), {
    maxLength: 5,
  })
  .map((parts) => `/x${parts.join("")}`);

const page = fc.record({
  path,
  foundBy: fc.option(fc.nat(), { freq: 20 }),
  linksTo: fc.array(fc.nat(), { maxLength: 3 }),
  up: fc.option(fc.nat(), { freq: 2 }),
  bytes: fc.option(fc.integer({ min: 0, max: 11 }).map((power) => 4 ** power)),
  verdict: fc.constantFrom("ok", "ok", "ok", "broken", "unverified"),
});

/** Graphs with odd paths, cycles of declared parents, faults, orphans and a page cap. */
export const anySite = fc
  .tuple(
    fc.uniqueArray(page, { minLength: 1, maxLength: 150, size: "max", selector: ({ path }) => path }),
    fc.integer({ min: 1, max: 200 }),
  )
  .map(([pages, cap]) => {
    const pathAt = (index: number): string => pages[index % pages.length].path;
    const site = Object.fromEntries(
      pages.map(({ path, linksTo, up, bytes, verdict }) => [
        path,
        { links: linksTo.map(pathAt), up: up === null ? undefined : pathAt(up), bytes, verdict },
      ]),
    );
    pages.forEach(({ path, foundBy }, index) => {
      if (index > 0 && foundBy !== null) site[pathAt(foundBy % index)].links.push(path);
    });
    return graphOf(site, cap);
  });
