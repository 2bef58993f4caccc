import { lacksData, type RenderedContent } from "../../model/store/entry.ts";
import { withoutFragment } from "../../model/url/anchors.ts";
import { type Client, HALTED } from "../http/client.ts";
import type { Clock, Halt } from "../http/clock.ts";
import type { Cookies } from "../http/cookies.ts";
import type { Options } from "../options/options.ts";
import { readHtml } from "../parse/html/html.ts";
import { withPart } from "../parse/parsed-body.ts";
import { pageResolver, resolver } from "../parse/resolve.ts";
import { BrowserError } from "./browser/devtools.ts";
import type { BrowserLauncher } from "./browser/socket.ts";
import { type BrowserTab, NoBrowser, TabPool } from "./browser/tab.ts";
import type { FetchedPage, ShownPage } from "./fetched-page.ts";
import { Downloader, documentFulfilment } from "./page/downloader.ts";
import { PageLoad } from "./page/page-load.ts";
import { readRendered } from "./read-rendered.ts";
import { withRoutes } from "./routes.ts";
import { Sampler, templateOf } from "./sampler.ts";
import { stepsFor, type TabStep } from "./steps.ts";

/** A browser may die of another tab's page, so each page is tried in a second one. */
const MOST_TRIES = 2;
const STEP_MS = 60_000;

export interface RendererSetup {
  launch: BrowserLauncher;
  /** Sends what pages ask for. Each request's `referrer` is its page. */
  client: Client;
  cookies: Cookies;
  options: Options;
  bodyBytes: number;
  clock: Clock;
  halt: Halt;
}

type Rendered = ShownPage | typeof HALTED;

/** Runs the scripts of a crawl's pages in a browser. */
export class PageRenderer {
  /** Why the last page that needed a browser had none. */
  noBrowser: string | undefined;

  readonly #setup: RendererSetup;
  readonly #tabs: TabPool;
  readonly #downloader: Downloader;
  readonly #steps: TabStep[];
  readonly #sampler = new Sampler();

  constructor(setup: RendererSetup) {
    this.#setup = setup;
    this.#tabs = new TabPool(setup.launch, setup.clock);
    this.#downloader = new Downloader(setup.client, setup.bodyBytes);
    this.#steps = stepsFor(setup.options);
    setup.halt.listen(() => this.#tabs.close());
  }

  async show(plain: FetchedPage, mode: "auto" | "always"): Promise<Rendered> {
    if (this.#setup.halt.halted) return HALTED;
    const fetched = withRouteLinks(plain);
    const { url, decoded, page } = fetched;
    // Without scripts there is no router, and the route is only a fragment of its document.
    if (url.includes("#") && templateOf(decoded.text) === undefined)
      return { page: { ...page, refresh: { url: withoutFragment(url), fragment: "" } } };
    let shown: Rendered | undefined;
    let content: RenderedContent | undefined;
    const render = async () => {
      shown = await this.#render(fetched);
      return "page" in shown ? shown.page : undefined;
    };
    if (mode === "always" || page.content.scripted || url.includes("#")) await render();
    else {
      const template = templateOf(decoded.text);
      if (template !== undefined) content = await this.#sampler.consider(template, url, page, render);
    }
    // Without a browser, routes cannot be told apart, and the page is what it would be in a plain crawl.
    shown ??= { page: withPart(this.noBrowser ? plain.page : page, { content }) };
    if (!("page" in shown)) return shown;
    if (shown.page.content.noBrowser) shown.page = { ...shown.page, links: plain.page.links };
    if (mode === "auto") this.#sampler.noteFragments(shown.page);
    return shown;
  }

  async #render(fetched: FetchedPage): Promise<Rendered> {
    const { page, answer } = fetched;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      let used: BrowserTab | undefined;
      try {
        return await this.#tabs.lend((tab) => {
          used = tab;
          return this.#renderIn(tab, fetched);
        });
      } catch (error) {
        if (this.#setup.halt.halted) return HALTED;
        if (error instanceof NoBrowser) {
          this.noBrowser = error.message;
          return { page: withPart(page, { content: { noBrowser: error.message } }) };
        }
        if (!(error instanceof BrowserError)) throw error;
        if (used && !used.hasLostBrowser) break;
      }
    }
    answer.truncated = true;
    return { page };
  }

  async #renderIn(tab: BrowserTab, fetched: FetchedPage): Promise<Rendered> {
    const { cookies, options, bodyBytes, clock, halt } = this.#setup;
    const steps = fetched.isPage ? this.#steps : [];
    const { url, answer, decoded } = fetched;
    this.noBrowser = undefined;
    const load = new PageLoad(tab, {
      url,
      document: documentFulfilment(answer, decoded.encoding),
      downloader: this.#downloader,
      cookies: cookies.visibleToScripts(url),
      wantsImages: fetched.isPage && options.thumbnails === true,
      longestHtml: bodyBytes,
      timeoutMs: options.timeout * 1000,
      clock,
      isLacking: (settled) => lacksData(readRendered(fetched, settled).page.content),
    });
    try {
      const result = await load.settle();
      if (result.kind === "halted") return result;
      if (result.kind === "left") {
        const refresh = withRoutes(resolver(withoutFragment(url)), url)(result.to);
        return { page: { ...fetched.page, refresh } };
      }
      if (result.isCut) answer.truncated = true;
      const shown = readRendered(fetched, result);
      for (const step of lacksData(shown.page.content) ? [] : steps) {
        load.closeAfter(STEP_MS);
        const part = await step({ tab, fetched, page: shown.page, loaded: result.loaded }).catch((error) => {
          if (!(error instanceof BrowserError) || tab.hasLostBrowser) throw error;
        });
        if (part) shown.page = withPart(shown.page, part);
      }
      return halt.halted ? HALTED : shown;
    } finally {
      await load.leave();
    }
  }
}

/** Reads a page again if it has links to routes, or is one, since a plain reading takes those for fragments. */
function withRouteLinks(fetched: FetchedPage): FetchedPage {
  const { url, decoded, answer, isStart } = fetched;
  if (!url.includes("#") && !/#!?\//.test(decoded.text)) return fetched;
  const page = readHtml(decoded, url, answer.header, isStart, (base) =>
    withRoutes(pageResolver(withoutFragment(url), base, decoded.encoding), url),
  );
  return { ...fetched, page };
}
