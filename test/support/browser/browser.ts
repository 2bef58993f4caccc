import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "./chromium.ts";

const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
const WAIT_MS = 20_000;
const LOCAL = /^(https?:\/\/(localhost|127\.0\.0\.1)[:/]|blob:|data:|file:)/;
/** Chromium logs every 4xx, 5xx and lost connection, also those that a test provokes and the app handles. */
const FAILED_REQUEST = /^Failed to load resource: (the server responded|net::ERR_(INCOMPLETE|CONNECTION))/;

/**
 * One Chromium for a test file. Gives a function that opens a page in a fresh profile, closed after
 * the test, which fails if the page logged an error, broke its CSP or asked for anything beyond loopback.
 */
export function useBrowser(): (options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser;
  const contexts: BrowserContext[] = [];
  const faults: string[] = [];

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    expect(faults.splice(0), "faults in the browser").toEqual([]);
  });

  return async (options) => {
    const viewport = { width: 1280, height: 800 };
    const context = await browser.newContext({ viewport, reducedMotion: "reduce", ...options });
    contexts.push(context);
    context.setDefaultTimeout(WAIT_MS);
    context.on("request", (request) => {
      if (!LOCAL.test(request.url())) faults.push(`Asked for ${request.url()}`);
    });
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("console", (message) => {
      if (message.type() === "error" && !FAILED_REQUEST.test(message.text())) faults.push(message.text());
    });
    await context.addInitScript(() => {
      addEventListener("securitypolicyviolation", (event) => {
        console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`);
      });
    });
    return context.newPage();
  };
}

/** What axe-core finds on a page as it stands, one line a fault. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(readFileSync(AXE, "utf8"));
  // Every rule runs, but describing each element that passes would take longer than the rules do.
  const options = { preload: false, resultTypes: ["violations"] };
  const violations = await page.evaluate(
    async (given) => (await globalThis.axe.run(given)).violations,
    options,
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}
