import type { Inspector } from "../../crawl/visit/read.ts";

/** A shorter page is inspected in a few milliseconds. */
const LONG_PAGE = 20_000;
/** Enough for a request to pass through the Worker to the catalogue and back. */
const PAUSE_MS = 5;

/** Inspects long pages one at a time, with a pause before each, since a self-hosted server answers all requests on one thread. */
export function throttled(inspect: Inspector): Inspector {
  let last: Promise<unknown> = Promise.resolve();
  return (page, source) => {
    if (source.html.length < LONG_PAGE) return inspect(page, source);
    const inspection = last.then(() => scheduler.wait(PAUSE_MS)).then(() => inspect(page, source));
    last = inspection.catch(() => {});
    return inspection;
  };
}
