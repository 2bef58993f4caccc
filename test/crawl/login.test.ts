import { describe, expect, test } from "vitest";
import { graphOf, paths } from "../support/crawl.ts";
import { page, redirect, serveSite } from "../support/site.ts";
import { memberRoutes, PASSWORD, samplesOf } from "../support/walk.ts";

const waysIn = (loginPassword) => ({
  "a URL": { loginUrl: `/enter?${new URLSearchParams({ password: loginPassword })}` },
  ACS: { loginAcs: true, loginUser: "ann@site.test", loginPassword },
  "a form": { loginForm: "/login", loginUser: "ann@site.test", loginPassword },
});

describe.each(Object.keys(waysIn("")))("a login by %s", (way) => {
  const login = waysIn(PASSWORD)[way];
  const logouts = (site) => ["/logout", "/bye", "/account?action=sign_out"].map(site.count);

  test("lasts a whole walk for each walker, and reaches no log", async () => {
    const site = await serveSite(memberRoutes());
    const samples = await samplesOf(site.url, { ...login, walkers: 2, hits: 100 });
    expect(samples.filter(({ result_cd }) => result_cd >= 400)).toEqual([]);
    expect(logouts(site)).toEqual([0, 0, 0]);
    expect(site.count("/blog/logout-explained")).toBeGreaterThan(0);
    expect(site.count("/register/") === 0).toBe(way === "ACS");
    expect(new Set(site.requests.map(({ headers }) => /session=\d+/.exec(headers.cookie)?.[0]))).toEqual(
      new Set([undefined, "session=1", "session=2"]),
    );
    expect(site.count("/b"), "visits to the page that links to the password").toBeGreaterThan(0);
    expect(JSON.stringify(samples)).not.toContain("s3cret");
  });

  test("lasts a whole crawl, and reaches no graph", async () => {
    const site = await serveSite(memberRoutes());
    const graph = await graphOf(site.url, login);
    expect(paths(graph.nodes)).toEqual(expect.arrayContaining(["/", "/a", "/b", "/blog/logout-explained"]));
    expect(graph.nodes.filter(({ verdict }) => verdict !== "ok")).toEqual([]);
    expect(logouts(site)).toEqual([0, 0, 0]);
    expect(JSON.stringify(graph)).not.toMatch(/s3cret|ann@/);
  });

  test("is tried once with a wrong password, which its error does not repeat", async () => {
    const site = await serveSite(memberRoutes());
    const error = await samplesOf(site.url, { ...waysIn("guess123")[way], walkers: 3 }).catch(
      (error) => error,
    );
    expect(error.message).toMatch(/^The login failed/);
    expect(error.message).not.toContain("guess123");
    expect(site.requests.length).toBeLessThanOrEqual(2);
  });
});

describe("a login", () => {
  const cookie = { "set-cookie": "id=1" };

  test("keeps its password out of the log when the site redirects to it", async () => {
    const site = await serveSite({
      "/in?user=admin&pw=admin": { headers: cookie },
      "/": redirect("/admin?user=admin&pw=admin"),
      "*": page("Any"),
    });
    const [sample] = await samplesOf(site.url, { loginUrl: "/in?user=admin&pw=admin", hits: 1 });
    expect(sample.redirect).toBe("/admin?user=admin&pw=***");
  });

  test("fails when the site says so, though it sets a cookie", async () => {
    const site = await serveSite({ "/in": { headers: cookie, body: "<p>Invalid password" } });
    await expect(samplesOf(site.url, { loginUrl: "/in" })).rejects.toThrow("turned it down");
  });

  test("is judged by the text to check for, if there is one", async () => {
    const body = "Welcome back <form><input type=password name=unlock></form>";
    const site = await serveSite({ "/in": { headers: cookie, body }, "/": page("Home") });
    await expect(samplesOf(site.url, { loginUrl: "/in" })).rejects.toThrow("asks for a password again");
    await expect(samplesOf(site.url, { loginUrl: "/in", loginCheck: "Goodbye" })).rejects.toThrow(
      "lacks the text",
    );
    expect(await samplesOf(site.url, { loginUrl: "in", loginCheck: "Welcome", hits: 1 })).toHaveLength(1);
  });

  test("sends a password to no other site, by a form's action or by a 307", async () => {
    const other = await serveSite({ "*": page("Other") });
    const form = (action) => `<form method=post action="${action}"><input type=password name=p></form>`;
    const site = await serveSite({
      "/one": form(other.url),
      "/two": form("/on"),
      "/on": redirect(other.url, 307),
    });
    await expect(samplesOf(site.url, { loginForm: "/one", loginPassword: "x" })).rejects.toThrow(
      "would send",
    );
    await expect(samplesOf(site.url, { loginForm: "/two", loginPassword: "x" })).rejects.toThrow(
      "login failed",
    );
    expect(other.requests.map(({ method }) => method)).toEqual(["GET"]);
  });

  test("does not fall back to http", async () => {
    const site = await serveSite(memberRoutes());
    await expect(samplesOf(site.host, waysIn(PASSWORD).ACS)).rejects.toThrow(
      "Start the address with http://",
    );
    expect(site.requests).toEqual([]);
  });

  test.each([
    [{ loginUser: "ann" }, "Say how to log in"],
    [{ loginUrl: "/a", loginForm: "/b" }, "one way"],
    [{ loginForm: "/login", loginUser: "ann" }, "needs a password"],
    [{ loginForm: "/login", loginPassword: "x" }, 'asks for "who"'],
    [{ loginForm: "/register/", loginPassword: "x" }, "no form with one password field"],
  ])("names what is missing in %o", async (options, message) => {
    const site = await serveSite(memberRoutes());
    await expect(samplesOf(site.url, options)).rejects.toThrow(message);
  });
});
