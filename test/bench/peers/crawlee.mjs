// node crawlee.mjs HOME BROWSER URL: Crawlee's PlaywrightCrawler with four tabs. Prints how many pages it read.
import { createRequire } from "node:module";

const [home, executablePath, start] = process.argv.slice(2);
const { Configuration, log, PlaywrightCrawler } = createRequire(`${home}/`)("crawlee");
log.setLevel(log.LEVELS.OFF);

/** A hash route is a page. Any other fragment is none, and docsify writes those as `?id=`. */
const pageOf = (href) => href.replace(/#(?!\/.)(.*)|\?id=.*/, "");

const crawler = new PlaywrightCrawler(
  {
    minConcurrency: 4,
    maxConcurrency: 4,
    maxRequestRetries: 0,
    launchContext: {
      launchOptions: { executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] },
    },
    async requestHandler({ page, addRequests }) {
      await page.waitForLoadState("networkidle");
      const hrefs = await page.$$eval("a[href]", (links) => links.map(({ href }) => href));
      const urls = hrefs.filter((href) => href.startsWith(start)).map(pageOf);
      await addRequests(urls.map((url) => ({ url, uniqueKey: url })));
    },
  },
  new Configuration({ persistStorage: false }),
);
const { requestsTotal } = await crawler.run([{ url: start, uniqueKey: start }]);
console.log(requestsTotal);
