import { expect, test } from "vitest";
import { askPageSpeed } from "../../../worker/crawl/analyse/pagespeed.ts";
import { apiError, PAGESPEED_KEY, report, servePageSpeed } from "../../support/pagespeed.ts";

const PAGE = "https://site.test/a?b=1&c=2";

async function ask(answer, key = PAGESPEED_KEY) {
  const { url } = await servePageSpeed((asked) => (asked === PAGE ? answer : { status: 404 }));
  return askPageSpeed(PAGE, { key, baseUrl: url, fetch });
}

test("a score comes out of 100", async () => {
  expect(await ask(report(0.57))).toEqual({ score: 57 });
  expect(await ask(report(0, { runtimeError: { code: "NO_ERROR" } }))).toEqual({ score: 0 });
});

test.each([
  ["page", report(null)],
  ["page", report(0, { runtimeError: { code: "NO_FCP" } })],
  ["page", apiError(500, "Lighthouse returned error: FAILED_DOCUMENT_REQUEST.")],
  ["quota", apiError(429, "Quota exceeded for quota metric 'Queries' and limit 'Queries per day'")],
  ["key", apiError(403, `Consumer 'api_key:${PAGESPEED_KEY}' has been suspended.`)],
  ["service", { status: 503, body: "<h1>Down</h1>" }],
])("a missing score is put down to the %s, and never shows the key (%#)", async (missing, reply) => {
  const answer = await ask(reply);
  expect(answer).toEqual({ missing, detail: expect.any(String) });
  expect(answer.detail).not.toContain(PAGESPEED_KEY);
});

test("a wrong key is told from a wrong page", async () => {
  expect((await ask(report(1), "wrong")).missing).toBe("key");
});

test("a service that does not answer gives no score and no error", async () => {
  const { url } = await servePageSpeed(() => undefined);
  const service = { key: PAGESPEED_KEY, baseUrl: url, fetch, signal: AbortSignal.timeout(20) };
  expect((await askPageSpeed(PAGE, service)).missing).toBe("service");
});
