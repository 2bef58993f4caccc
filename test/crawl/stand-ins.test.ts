import { describe, expect, it } from "vitest";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { fastClock } from "../support/clocks.ts";
import { crawlInto, findingsOf, graphOf, paths, timeless } from "../support/crawl.ts";
import { file, page, redirect, serveSite } from "../support/site.ts";
import { DEAD_LINKS, LOGIN, STAND_INS, serveShop, shortLogin } from "../support/stand-ins.ts";

const NO_WAIT = { outageMs: 0 };
const PASSWORD = { loginForm: "/login", loginUser: "ann", loginPassword: "secret" };
const unverified = (graph) => paths(findingsOf(graph, "unverified"));
const broken = (graph) => paths(findingsOf(graph, "broken")).sort();
const after = (count, standIn) => (request) => (count-- > 0 ? undefined : standIn(request));

async function endOf(url, options) {
  const store = new MemoryStore();
  await crawlInto(store, url, options, NO_WAIT);
  return store.end;
}

describe.each(Object.entries(STAND_INS))("%s", (_, standIn) => {
  it("over the whole site is an outage, and is recorded as no page", async () => {
    const site = await serveShop(after(20, standIn));
    const { nodes, graph } = await graphOf(site.url, {}, NO_WAIT);
    expect(graph.stop).toBe("outage");
    expect(nodes.filter(({ verdict, title }) => verdict === "ok" && !title.startsWith("Shop"))).toEqual([]);
    expect(graph.findings.filter(({ kind }) => kind !== "unverified")).toEqual([]);
  });

  it("that goes away leaves the graph of the healthy site", async () => {
    let [requests, isBack] = [0, false];
    const site = await serveShop((request) => {
      // Only a new try asks for robots.txt again.
      isBack ||= requests > 20 && request.url === "/robots.txt";
      return isBack || ++requests <= 20 ? undefined : standIn(request);
    });
    const interrupted = await graphOf(site.url, { timeout: 300 }, { clock: fastClock(4), outageMs: 600_000 });
    expect(isBack).toBe(true);
    expect(timeless(interrupted)).toEqual(timeless(await graphOf(site.url, { timeout: 300 })));
  });
});

it.each(["a notice", "a blank page", "a login page", "a redirect to a login page"])(
  "%s over one section is a gap, and the rest is crawled",
  async (name) => {
    const covered = after(10, STAND_INS[name]);
    const site = await serveShop((request) =>
      request.url.startsWith("/tools/") ? covered(request) : undefined,
    );
    const graph = await graphOf(site.url, {}, NO_WAIT);
    expect(graph.graph.stop).toBe("complete");
    expect(unverified(graph).map((path) => path.split("/")[1])).toEqual(Array(10).fill("tools"));
    expect(broken(graph)).toEqual(["/dead/seeds"]);
  },
);

it("the last page of a chain is marked once the stand-in is known", async () => {
  const notice = after(6, STAND_INS["a notice"]);
  const site = await serveSite({
    "*": (request) => {
      const n = Number(request.url.slice(1));
      return notice(request) ?? (Number.isNaN(n) ? { status: 404 } : page(`Chapter ${n}`, `/${n + 1}`));
    },
  });
  const graph = await graphOf(site.url, {}, NO_WAIT);
  expect([graph.graph.stop, unverified(graph)]).toEqual(["outage", ["/5"]]);
});

it("a dead image is not taken to work because a notice answers for it", async () => {
  const notice = after(4, STAND_INS["a notice"]);
  const routes = { "/": `${page("Home", "/a")}<img src="/dead.png">`, "/a": page("A") };
  const site = await serveSite({
    "*": (request) => notice(request) ?? routes[request.url] ?? { status: 404 },
  });
  const { graph } = await graphOf(site.url, { sitemap: false }, NO_WAIT);
  expect([graph.stop, graph.resources[0].verdict]).toEqual(["outage", "unchecked"]);
});

it.each([
  ["redirect to one page", redirect("/seeds/0")],
  ["redirect to the home page for now", redirect("/", 302)],
  ["are one page", page("No such product")],
  ["lead to the login page", redirect("/login", 302)],
  ["are text files", file("text/plain")],
])("pages that really %s are no stand-in", async (_, answer) => {
  const site = await serveShop(({ url }) => (/^\/tools\/1[0-8]$/.test(url) ? answer : undefined));
  const graph = await graphOf(site.url, {}, NO_WAIT);
  expect([graph.graph.stop, unverified(graph), broken(graph)]).toEqual(["complete", [], DEAD_LINKS]);
});

describe("a sitemap that is asked for during a stand-in", () => {
  /** A site with a page that only its sitemap names. `isCovered` says for each request whether the stand-in answers. */
  function serveListed(standIn, isCovered, more = {}) {
    const routes = { "/": page("Home", "/a"), "/a": page("A"), "/listed": page("Listed", "/dead") };
    function answer({ url, headers }) {
      const sitemap = `<urlset><url><loc>http://${headers.host}/listed</loc></url></urlset>`;
      return url === "/sitemap.xml" ? file("application/xml", sitemap) : (routes[url] ?? { status: 404 });
    }
    return serveSite({ "*": (request) => (isCovered(request) ? standIn : answer)(request), ...more });
  }

  it.each(["a notice", "a blank page", "a notice in plain text", "a redirect to a notice", "a 403"])(
    "is read once %s has gone",
    async (name) => {
      let [hasBegun, isOver] = [false, false];
      const site = await serveListed(STAND_INS[name], ({ url }) => {
        hasBegun ||= url === "/sitemap.xml";
        // Only a new try asks for robots.txt again.
        isOver ||= hasBegun && url === "/robots.txt";
        return hasBegun && !isOver;
      });
      const graph = await graphOf(site.url, { timeout: 300 }, { clock: fastClock(4), outageMs: 600_000 });
      expect([graph.graph.stop, broken(graph)]).toEqual(["complete", ["/dead"]]);
    },
  );

  it("is read after a new login", async () => {
    const { login, logins } = shortLogin(0, () => LOGIN);
    let hasEnded = false;
    function isLoggedOut({ url }) {
      hasEnded ||= url === "/sitemap.xml";
      return hasEnded && logins() === 1;
    }
    const site = await serveListed(() => redirect("/login", 302), isLoggedOut, { "/login": login });
    expect(broken(await graphOf(site.url, PASSWORD, NO_WAIT))).toEqual(["/dead"]);
  });
});

it.each([
  ["gives the home page", page("Home", "/a")],
  ["is forbidden", { status: 403 }],
  ["redirects to the start", redirect("/", 302)],
])("a sitemap's address that always %s is no stand-in", async (_, answer) => {
  const site = await serveSite({ "/": page("Home", "/a"), "/a": page("A"), "/sitemap.xml": answer });
  const graph = await graphOf(site.url, {}, NO_WAIT);
  expect([graph.graph.stop, graph.nodes.length, unverified(graph)]).toEqual(["complete", 2, []]);
});

it("a header that holds no key is no login", async () => {
  const options = { header: ["Accept-Language: de"] };
  const site = await serveShop(({ url }) => (url === "/tools/3" ? redirect("/login", 302) : undefined));
  expect(unverified(await graphOf(site.url, options, NO_WAIT))).toEqual([]);
  await expect(graphOf(`${site.origin}/tools/3`, options)).rejects.toThrow("give a login or a cookie");
});

it("a site without repeated answers has no page requested twice", async () => {
  const site = await serveShop();
  const { nodes } = await graphOf(site.url, {}, NO_WAIT);
  const working = paths(nodes.filter(({ verdict }) => verdict === "ok"));
  expect([working.length, working.filter((path) => site.count(path) > 1)]).toEqual([41, []]);
});

describe("a session that ends", () => {
  it.each([
    ["a redirect to the login page", STAND_INS["a redirect to a login page"]],
    ["the form in each page's place", STAND_INS["a login page"]],
    ["a 401", () => ({ status: 401 })],
    ["a redirect to a page that a script draws", () => redirect("/sso", 302)],
  ])("with %s is renewed by a crawl that has the password", async (_, loggedOut) => {
    const { guard, login, logins } = shortLogin(25, loggedOut);
    const site = await serveShop(guard, {
      "/login": login,
      "/sso": "<title>Sign on</title><div id=app></div>",
    });
    const graph = await graphOf(site.url, { ...PASSWORD, concurrency: 2 }, NO_WAIT);
    expect([graph.graph.stop, graph.nodes.length, unverified(graph)]).toEqual(["complete", 43, []]);
    expect(broken(graph)).toEqual(DEAD_LINKS);
    expect(logins()).toBeGreaterThan(1);
  });

  it("is renewed as often as it takes, while each login opens a page", async () => {
    const { guard, login } = shortLogin(6, STAND_INS["a redirect to a login page"]);
    const site = await serveShop(guard, { "/login": login });
    const graph = await graphOf(site.url, PASSWORD, NO_WAIT);
    expect([unverified(graph), broken(graph)]).toEqual([[], DEAD_LINKS]);
  });

  it("is renewed when only public pages were read before", async () => {
    let logins = 0;
    const site = await serveSite({
      "/": page("Home", "/orders"),
      "/orders": () => (logins > 1 ? page("Orders", "/dead") : redirect("/login", 302)),
      "/login": ({ method }) =>
        method === "GET" ? LOGIN : redirect("/", 302, { "set-cookie": `s=${++logins}` }),
    });
    expect(broken(await graphOf(site.url, PASSWORD, NO_WAIT))).toEqual(["/dead"]);
  });

  it("is not renewed again with a password that was turned down", async () => {
    const { guard, login, logins } = shortLogin(25, STAND_INS["a redirect to a login page"]);
    const site = await serveShop(guard, { "/login": (request) => (logins() > 0 ? LOGIN : login(request)) });
    const end = await endOf(site.url, PASSWORD);
    expect(end).toMatchObject({ loggedOut: true, outage: expect.stringContaining("The login failed") });
    expect(site.requests.filter(({ method }) => method === "POST")).toHaveLength(2);
  });

  it("ends a crawl that has only a cookie, though the start page is public", async () => {
    const loggedOut = after(10, STAND_INS["a redirect to a login page"]);
    const site = await serveShop((request) => (request.url === "/" ? undefined : loggedOut(request)));
    expect(await endOf(site.url, { cookie: ["s=1"] })).toMatchObject({ stop: "outage", loggedOut: true });
  });

  it("is not assumed for pages that want other rights, which are unverified", async () => {
    const { guard, login, logins } = shortLogin(1000, () => LOGIN);
    const closed = ({ url }) => (/^\/tools\/1[0-8]$/.test(url) ? redirect("/login", 302) : undefined);
    const site = await serveShop((request) => closed(request) ?? guard(request), { "/login": login });
    const graph = await graphOf(site.url, { ...PASSWORD, concurrency: 1 }, NO_WAIT);
    expect([graph.graph.stop, unverified(graph).length, logins()]).toEqual(["complete", 9, 2]);
  });
});

describe("a start", () => {
  it("that leads to a login page is refused, on this host or another", async () => {
    const gate = await serveSite({ "*": LOGIN, "/auth?redirect_uri=x": page("Choose an account") });
    for (const to of ["/login?next=/", `${gate.origin}/login`, `${gate.origin}/auth?redirect_uri=x`]) {
      const site = await serveSite({ "/login?next=/": LOGIN, "*": redirect(to, 302) });
      await expect(graphOf(site.url)).rejects.toThrow(
        /The start leads to the login page http\S+(login|auth)\. /,
      );
    }
  });

  it("is refused if every address shows the form", async () => {
    const site = await serveSite({ "*": `${LOGIN}<a href="/forgot">Passwort vergessen?</a>` });
    await expect(graphOf(`${site.origin}/orders`)).rejects.toThrow("shows only a login page");
  });

  it("may be the login page itself, or a home page with a form", async () => {
    const site = await serveSite({ "/login": LOGIN, "/": `${LOGIN}<a href="/login">Anmelden</a>` });
    expect((await graphOf(`${site.origin}/login`)).nodes).toHaveLength(1);
    expect((await graphOf(site.url)).nodes).toHaveLength(2);
  });
});
