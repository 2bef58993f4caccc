import { describe, expect, it } from "vitest";
import { isPrivateHost } from "../../worker/crawl/http/public-only.ts";
import { echoOptions } from "../../worker/crawl/options/access.ts";
import { FULL_CRAWL, optionsSchema, parseOptions } from "../../worker/crawl/options/options.ts";
import { parseTarget } from "../../worker/crawl/options/target.ts";

describe("a target", () => {
  it.each([
    ["example.com", "https://example.com/", false],
    ["  Example.COM/Docs/ \n", "https://example.com/Docs/", false],
    ["HTTP://example.com:80/a#part", "http://example.com/a", true],
    ["https:/example.com", "https://example.com/", true],
    ["//example.com/a", "https://example.com/a", false],
    ["<https://example.com>", "https://example.com/", true],
    ["localhost:3000", "https://localhost:3000/", false],
    ["localhost%3A3000/a%2Fb", "https://localhost:3000/a%2Fb", false],
    ["[::1]:8080/x", "https://[::1]:8080/x", false],
    ["bücher.example", "https://xn--bcher-kva.example/", false],
    ["b%C3%BCcher.example/a%20b", "https://xn--bcher-kva.example/a%20b", false],
    ["%20https%3A%2F%2Fexample.com%2Fs%3Fq%3D1%20", "https://example.com/s?q=1", true],
    ["example.com?q=a%26b", "https://example.com/?q=a%26b", false],
    ["example.com/100%", "https://example.com/100%", false],
  ])("%j is %s", (typed, url, schemeGiven) => {
    expect(parseTarget(typed)).toEqual({ url, schemeGiven });
  });

  it.each([
    ["#/p/3", "#/p/3"],
    ["#!/p/3#reviews", "#!/p/3"],
    ["#/", undefined],
  ])("the fragment %s has the route %s", (fragment, route) => {
    expect(parseTarget(`site.test/${fragment}`)).toEqual({
      url: "https://site.test/",
      schemeGiven: false,
      route,
    });
  });

  it("has its password taken out", () => {
    expect(parseTarget("me:p%40ss@example.com")).toEqual({
      url: "https://example.com/",
      schemeGiven: false,
      auth: "me:p@ss",
    });
  });

  it.each([
    ["", /Give the address/],
    ["two words", /not a web address/],
    ["/docs", /not a web address/],
    ["https://", /not a web address/],
    ["me:secret@exa mple.com", /^"exa mple.com" is not/],
    ["ftp://example.com", /not ftp:/],
    ["javascript:alert(1)", /not javascript:/],
    ["mailto:a@example.com", /not mailto:/],
    ["example.com/".padEnd(8193, "x"), /longer than 8192/],
  ])("%#: is refused with its cause", (typed, message) => {
    expect(() => parseTarget(typed)).toThrow(message);
  });
});

describe("options", () => {
  const parse = (input) => parseOptions(optionsSchema(FULL_CRAWL), input);

  it("read the same from text as from JSON", () => {
    const typed = {
      maxPages: "1,000",
      timeout: "2.5s",
      scope: " Host",
      robots: "No",
      exclude: "a",
      accept: "403, 500-502",
    };
    expect(parse(typed)).toEqual(
      parse({
        maxPages: 1000,
        timeout: 2.5,
        scope: "host",
        robots: false,
        exclude: ["a"],
        accept: [403, 500, 501, 502],
      }),
    );
  });

  it.each([
    [{ maxPages: "0" }, /^maxPages must be a whole number from 1/],
    [{ maxDepth: "" }, /^maxDepth must be/],
    [{ maxDepth: "1,5" }, /^maxDepth must be/],
    [{ verify: "some" }, /one of none, internal, assets, all/],
    [{ include: "(" }, /^include is not a regular expression/],
    [{ include: "x".repeat(1001) }, /at most 1000 characters/],
    [{ exclude: Array(201).fill("x") }, /at most 200 times/],
    [{ accept: "ok" }, /^accept must be statuses/],
    [{ header: "X: a\r\nY: b" }, /^header must look like/],
    [{ maxpages: 1 }, /no option maxpages/],
  ])("%#: are refused by name", (input, message) => {
    expect(() => parse(input)).toThrow(message);
  });

  it("are echoed without secrets", () => {
    expect(
      JSON.stringify(echoOptions(parse({ header: "X: secret", cookie: "a=secret", auth: "me:secret" }))),
    ).not.toContain("secret");
  });
});

it("knows a private address in any spelling", () => {
  const isPrivate = (host) => isPrivateHost(new URL(`http://${host}/`).hostname);
  const loopback = [
    "127.0.0.1",
    "2130706433",
    "0x7f.1",
    "[::1]",
    "[::ffff:127.0.0.1]",
    "LOCALHOST.",
    "a.localhost",
    "0",
  ];
  const inner = [
    "10.1.2.3",
    "172.16.0.1",
    "192.168.0.1",
    "169.254.0.1",
    "100.64.0.1",
    "[fd00::1]",
    "[fe80::1]",
    "db.internal",
  ];
  expect([...loopback, ...inner].filter((host) => !isPrivate(host))).toEqual([]);
  expect(["example.com", "localhost.example", "172.32.0.1", "[2a00::1]"].filter(isPrivate)).toEqual([]);
});

it("keeps a password with a slash in it out of the refusal", () => {
  expect(() => parseTarget("http://ann:se/cret@site.test")).toThrow(/^"http:\/\/site\.test" is not/);
});
