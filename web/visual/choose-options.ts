import { router } from "../services/router.svelte.ts";
import { openDialog, showProblem } from "../ui/dialogs/open.ts";
import { NOT_LOADED } from "../ui/NotLoaded.svelte";
import { type CrawlRequest, requestAt, visualHref } from "./address.ts";
import { attempts } from "./attempts.svelte.ts";

/** Goes to a crawl's map, or crawls once more if that is the one on screen. */
export function showCrawl({ target, options }: CrawlRequest): void {
  const shown = requestAt(router.path, router.query);
  if (target.trim() === shown.target && options === shown.options) attempts.retry();
  else router.go(visualHref({ target, options }));
}

/** Asks for a crawl's options, and then shows it. */
export async function chooseOptions({ target, options }: CrawlRequest, asksForLogin = false): Promise<void> {
  const loaded = await import("./OptionsDialog.svelte").catch(() => showProblem(NOT_LOADED));
  const onchoose = (chosen: string): void => showCrawl({ target, options: chosen });
  if (loaded) openDialog(loaded.default, { target, options, asksForLogin, onchoose });
}
