// The rules that `redirects` writes, as their servers obey them.

import { describe, expect, test } from "vitest";
import { parseRedirects, routeOf } from "../../cli/sources/folder/redirects-file.ts";
import { serverRules } from "../../worker/model/reports/redirects/server-rules.ts";
import { serveWithApache, serveWithNginx } from "../support/web-servers.ts";

const ORIGIN = "http://localhost";
const FILES = { "index.html": "Home", "page.php": "A script" };

const asLinked = (address) => new URL(ORIGIN + address).href.slice(ORIGIN.length);
const redirect = (from, to, more = {}) => ({
  from: asLinked(from),
  to: asLinked(to),
  title: "",
  confidence: "sure",
  reason: "The same text",
  isExact: from.includes("?"),
  ...more,
});
const rulesFor = (name, redirects, onUnwritten) => [...serverRules(name, redirects, onUnwritten)].join("");

function readAs(host) {
  return (rules) => {
    const read = parseRedirects(rules, host, false);
    if (host === "netlify") expect(read.ignored).toEqual([]);
    const ask = (path) => {
      const route = routeOf(read, ORIGIN + path, /^\/(page\.php)?(\?|$)/.test(path));
      return { status: route?.status, to: route?.to.slice(ORIGIN.length) };
    };
    return { ask };
  };
}

const READERS = {
  nginx: ["nginx", (rules) => serveWithNginx(rules, FILES)],
  Apache: ["apache", (rules) => serveWithApache(rules, FILES)],
  "Apache's .htaccess": ["apache", (rules) => serveWithApache(rules, FILES, "site/.htaccess")],
  Netlify: ["netlify", readAs("netlify")],
  Cloudflare: ["netlify", readAs("cloudflare")],
};

const NAMES = [
  ...[
    "a.html",
    "two words",
    "façade/日本語/",
    "100%25",
    "%251",
    "$1",
    "$uri",
    "a;b",
    "it's",
    'say"so',
    "{a}",
  ],
  ...["Help:Contents", ":slug", "all*", "a+b(c)[d]|e^", "a=b&c", "no%23hash", "back%5Cslash", "caf%E9"],
  `${"long/".repeat(60)}end`,
];
/** What a rule would also catch if a character of its address kept its meaning. */
const NEAR_MISSES = [
  "/old/aXhtml",
  "/old/a.html5",
  "/x/old/a.html",
  "/old/other",
  "/old/allsorts",
  "/old/Helper",
];

/** Two spellings of an address are one if they decode alike. */
const decoded = (address) => address && unescape(address);

describe.each(Object.entries(READERS))("%s", (reader, [format, serve]) => {
  test("sends each odd address to its own target, and no other address anywhere", async () => {
    const titles = ["Two\nlines; } return 500;", "Ends with \\", "\r/* /stolen 301!"];
    const redirects = NAMES.map((name, at) =>
      redirect(`/old/${name}`, `/new/${name}`, { title: titles[at] }),
    );
    const server = await serve(rulesFor(format, redirects));
    for (const { from, to } of redirects) {
      const answer = await server.ask(from);
      expect([from, answer.status, decoded(answer.to)]).toEqual([from, 301, decoded(to)]);
    }
    for (const path of NEAR_MISSES) expect([path, (await server.ask(path)).to]).toEqual([path, undefined]);
    expect((await server.ask("/old/a.html?utm_source=mail")).to).toBe("/new/a.html?utm_source=mail");
  });

  test("obeys a likely rule only once its comment is taken away, and outlives one that is too long", async () => {
    const unwritten = [];
    const tooLong = redirect(`/${"日".repeat(500)}`, "/c");
    const rules = rulesFor(format, [tooLong, redirect("/a", "/b", { confidence: "likely" })], (one) =>
      unwritten.push(one),
    );
    expect(unwritten).toEqual([tooLong]);
    expect((await (await serve(rules)).ask("/a")).to).toBeUndefined();
    expect((await (await serve(rules.replace(/# (.*\n)$/, "$1"))).ask("/a")).to).toBe("/b");
  });

  // Cloudflare has no rules for queries.
  if (reader === "Cloudflare") return;

  test("tells addresses apart by their queries, and leaves the rest of that path alone", async () => {
    const redirects = [
      redirect("/gone.php", "/list/"),
      redirect("/gone.php?id=1", "/one/"),
      redirect("/gone.php?id=1&lang=de", "/eins/"),
      redirect("/page.php?title=Caf%C3%A9+$5;{x}", "/page.php?id=$5&back=\\"),
      redirect("/?p=12", "/twelve/"),
    ];
    const server = await serve(rulesFor(format, redirects));
    for (const { from, to } of redirects)
      expect([from, decoded((await server.ask(from)).to)]).toEqual([from, decoded(to)]);
    for (const path of ["/", "/?p=123", "/page.php", "/page.php?id=2"])
      expect([path, (await server.ask(path)).to]).toEqual([path, undefined]);
  });

  test("does not loop where the target differs only by what the server overlooks", async () => {
    const redirects = [
      redirect("/view", "/view?id=1", { isExact: true }),
      redirect("/show?id=1", "/show?id=1&lang=en"),
      redirect("/a//b", "/a/b", { isExact: true }),
    ];
    const server = await serve(rulesFor(format, redirects));
    for (const { from, to } of redirects) {
      expect((await server.ask(from)).to).toBe(format === "netlify" ? undefined : to);
      expect((await server.ask(to)).to).toBeUndefined();
    }
  });
});
