import fc from "fast-check";

export const ORIGIN = "http://site.test";

const MOST_URLS = 24;
const index = fc.nat(MOST_URLS - 1);
const indexes = (maxLength) => fc.array(index, { maxLength });
const page = fc.record({ links: indexes(5), images: indexes(1) });

/** What `/0`, `/1`, … answer: pages, redirects of both kinds, files and errors. `listed` is its sitemap. */
export const randomSite = fc.record({
  home: fc.record({ links: fc.array(index, { minLength: 2, maxLength: 5 }), images: indexes(1) }),
  others: fc.array(
    fc.oneof(
      { weight: 8, arbitrary: page },
      { weight: 2, arbitrary: fc.record({ redirect: index }) },
      { weight: 1, arbitrary: fc.record({ refresh: index }) },
      { weight: 1, arbitrary: fc.constantFrom({ file: true }, { status: 410 }) },
    ),
    { minLength: MOST_URLS - 1, maxLength: MOST_URLS - 1 },
  ),
  listed: indexes(3),
});

export const urlAt = ({ home, others }, n) => (n === 0 ? home : others[n - 1]);

export function replyOf(site, path, origin) {
  if (path === "/sitemap.xml") {
    const body = `<urlset>${site.listed.map((n) => `<url><loc>${origin}/${n}</loc></url>`).join("")}</urlset>`;
    return { status: 200, headers: { "content-type": "application/xml" }, body };
  }
  const {
    links,
    images,
    redirect,
    refresh,
    file,
    status = 200,
  } = urlAt(site, Number(path.slice(1))) ?? { status: 410 };
  if (redirect !== undefined) return { status: 301, headers: { location: `/${redirect}` }, body: "" };
  const parts = [
    refresh === undefined ? "" : `<meta http-equiv=refresh content="0; url=/${refresh}">`,
    ...(links ?? []).map((n) => `<a href="/${n}${n % 5 === 0 ? "#nowhere" : ""}">${n}</a>\n`),
    ...(images ?? []).map((n) => `<img src="/${n}">`),
  ];
  return {
    status,
    headers: { "content-type": file ? "application/pdf" : "text/html" },
    body: parts.join(""),
  };
}

/** The site without a server, for workerd, where a test cannot start one. */
export function transportOver(site) {
  return async ({ url }) => {
    const { status, headers, body } = replyOf(site, new URL(url).pathname, ORIGIN);
    return {
      kind: "incoming",
      status,
      header: (name) => headers[name],
      setCookies: [],
      body: () => [new TextEncoder().encode(body)],
    };
  };
}

/** A graph without what changes from one crawl of a site to the next. */
export const timeless = (graph) =>
  JSON.parse(
    JSON.stringify(graph, (key, value) => (key === "ms" || key === "startedAt" ? undefined : value)),
  );
