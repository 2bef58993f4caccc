import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Halt, SYSTEM_CLOCK } from "../../../worker/crawl/http/clock.ts";
import { MemoryBudget } from "../../../worker/crawl/http/pace/memory-budget.ts";
import { readSitemap } from "../../../worker/crawl/parse/sitemap/sitemap.ts";
import { Session } from "../../../worker/crawl/visit/session.ts";
import { setupFor } from "../../support/crawl.ts";
import { page, serveSite } from "../../support/site.ts";

const MB = 1_000_000;

describe("the budget for bodies", () => {
  const claims = (budget, count, clock = SYSTEM_CLOCK, halt = new Halt()) =>
    Array.from({ length: count }, () => budget.claim(clock, halt));

  it("lets one body overdraw, holds the next until there is room, and never holds a small one", async () => {
    const [first, second, third, small] = claims(new MemoryBudget(2 * MB), 4);
    expect([first.cover(MB), second.cover(5 * MB), small.cover(10_000)]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    const room = third.cover(MB);
    expect(room).toBeInstanceOf(Promise);
    second.release();
    await room;
  });

  it("forgets the claims of an object that was reset", () => {
    let now = 0;
    const [lost, next] = claims(new MemoryBudget(MB), 2, { ...SYSTEM_CLOCK, now: () => now });
    lost.cover(5 * MB);
    now = 61_000;
    expect(next.cover(5 * MB)).toBeUndefined();
  });

  it("does not count a wait as the site's time, or against its timeout", async () => {
    const site = await serveSite({ "/": page("Large") + "word ".repeat(100_000) });
    const budget = new MemoryBudget(0);
    const [hog] = claims(budget, 1);
    hog.cover(MB);
    const session = new Session({ ...setupFor({ timeout: 1 }), budget });
    const policy = { purpose: () => "page", stopAt: () => undefined, obeysRobots: () => false };
    let isReleased = false;
    setTimeout(() => {
      isReleased = true;
      hog.release();
    }, 1200);
    const { ending } = await session.visit(site.url, policy);
    session.interrupt("cancelled");
    expect([isReleased, ending.status, ending.truncated, ending.ms < 1200]).toEqual([
      true,
      200,
      undefined,
      true,
    ]);
  });
});

describe("a sitemap gives the same links however its bytes arrive", () => {
  const urls = Array.from({ length: 3000 }, (_, at) => `http://a.test/caf%C3%A9/${at}?a=1&b=2`);
  const written = urls.map((url) => url.replace("%C3%A9", "é"));
  const record = (url, at) =>
    at % 2
      ? `<url><!-- > --><loc>${url.replace("&", "&amp;")}</loc><lastmod>2024-01-02</lastmod></url>`
      : `<url><loc><![CDATA[${url}]]></loc><lastmod>2024-01-02</lastmod></url>`;
  const xml = (between) => `<urlset>${written.map(record).join(between)}</urlset>`;
  async function* inChunks(bytes, size) {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }

  it.each([
    ["XML", Buffer.from(xml("\n")), true],
    ["XML on one line", Buffer.from(xml("")), false],
    ["gzip", gzipSync(xml("\r\n")), true],
    ["UTF-16", Buffer.from(`\ufeff${xml("\n")}`, "utf16le"), true],
    ["text", Buffer.from(written.join("\r\n")), true],
  ])("%s", async (name, bytes, hasLines) => {
    const date = name === "text" ? "" : "2024-01-02";
    for (const size of [name === "gzip" ? 1 : 7, 4096, 65_537, bytes.length]) {
      const { links } = await readSitemap(inChunks(bytes, size), "http://a.test/sitemap.xml", 50 * MB);
      expect(links.map(({ url, line, text }) => [url, line, text])).toEqual(
        urls.map((url, at) => [url, hasLines ? at + 1 : 1, date]),
      );
    }
  });
});
