import type { AnalysisScheduler } from "../../crawl/visit/pipeline.ts";

/** A shorter page is analysed in a few milliseconds. */
const LONG_PAGE = 20_000;
/** Enough for a request to pass through the Worker to the catalogue and back. */
const PAUSE_MS = 5;

/** Analyses long pages one at a time, with a pause before each, since a self-hosted server answers all requests on one thread. */
export function throttled(): AnalysisScheduler {
  let last: Promise<unknown> = Promise.resolve();
  return (html, analysis) => {
    if (html.length < LONG_PAGE) return analysis();
    const done = last.then(() => scheduler.wait(PAUSE_MS)).then(analysis);
    last = done.catch(() => {});
    return done;
  };
}
