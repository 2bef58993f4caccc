import { loginOfRemap } from "../../../worker/crawl/options/values.ts";
import { readPage } from "../../../worker/crawl/parse/read-page.ts";
import { run, type Source } from "../../../worker/crawl/sources/source.ts";
import { hasCredentials } from "../../../worker/crawl/visit/secrets.ts";
import type { Setup } from "../../../worker/crawl/visit/session.ts";
import type { Store } from "../../../worker/model/store/crawl-data.ts";
import type { CrawlEvent } from "../../../worker/model/store/events.ts";
import { Packs } from "./packs.ts";
import { cachedReader } from "./readings.ts";
import { isPrivate, revalidated } from "./revalidate.ts";

/** Pages behind a login are not kept. A source may bring credentials of its own, as an address with a password does. */
export function mayUsePageCache(source: Source, setup: Setup): boolean {
  const { options } = source.prepare(setup);
  return !hasCredentials(options) && !options.remap.some(loginOfRemap);
}

/** `run`, with the page cache in a folder if one is named. */
export async function* runCached(
  store: Store,
  source: Source,
  setup: Setup,
  folder?: string,
): AsyncGenerator<CrawlEvent> {
  if (folder === undefined || !mayUsePageCache(source, setup)) return yield* run(store, source, setup);
  const packs = new Packs(folder);
  const read = cachedReader(packs);
  try {
    yield* run(store, source, {
      ...setup,
      pageCache: {
        around: (client) => revalidated(client, packs),
        readerFor: (answer) => (isPrivate(answer) ? readPage : read),
      },
    });
  } finally {
    packs.close();
  }
}
