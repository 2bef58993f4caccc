import type { BrowserLauncher } from "../../../worker/crawl/render/browser/socket.ts";

/** This machine's browser. The code that finds and starts it is loaded only once a page needs it. */
export const localBrowser: BrowserLauncher = async (listener) =>
  (await import("./browser-process.ts")).startBrowser(listener);
