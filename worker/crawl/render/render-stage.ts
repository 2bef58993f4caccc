import { withoutFragment } from "../../model/url/anchors.ts";
import type { HALTED } from "../http/client.ts";
import type { RenderMode } from "../options/options.ts";
import type { FetchedPage, ShownPage } from "./fetched-page.ts";
import type { PageRenderer, RendererSetup } from "./renderer.ts";

/** The pipeline's stage for scripts. The renderer's code is loaded only once a page needs it. */
export class RenderStage {
  /** If the user did not choose, the start page decides. */
  mode: RenderMode | undefined;

  readonly #setup: RendererSetup | undefined;
  #renderer: Promise<PageRenderer> | undefined;

  constructor(mode: RenderMode | undefined, setup: RendererSetup | undefined) {
    this.mode = mode;
    this.#setup = setup;
  }

  async show(fetched: FetchedPage): Promise<ShownPage | typeof HALTED> {
    const { url, page } = fetched;
    const setup = this.#setup;
    const isAtRoute = fetched.isStart && url.includes("#");
    const mode = this.mode ?? (page.content.scripted || isAtRoute ? "auto" : "never");
    const redirects = page.refresh !== undefined && page.refresh.url !== url;
    // Without a browser, a route is only a fragment of its document.
    const toDocument = () => ({ page: { ...page, refresh: { url: withoutFragment(url), fragment: "" } } });
    if (redirects) return { page };
    if (!setup || mode === "never") return isAtRoute ? toDocument() : { page };

    this.#renderer ??= import("./renderer.ts").then(({ PageRenderer }) => new PageRenderer(setup));
    const renderer = await this.#renderer;
    const shown = await renderer.show(fetched, mode);
    if (!renderer.noBrowser) this.mode = mode;
    return isAtRoute && renderer.noBrowser ? toDocument() : shown;
  }
}
