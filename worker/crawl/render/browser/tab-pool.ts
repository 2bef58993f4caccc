import type { Clock } from "../../http/clock.ts";
import { DevTools } from "./devtools.ts";
import type { BrowserLauncher } from "./socket.ts";
import { BrowserTab } from "./tab.ts";

const MOST_TABS = 4;
/** A tab is then replaced, which frees whatever its pages have leaked. */
const PAGES_PER_TAB = 100;
/** Cloudflare bills a browser that does nothing. */
const IDLE_MS = 20_000;
/** A browser that takes longer to open a tab is stuck. */
const OPENING_MS = 30_000;
/** After a launch has failed, pages go without a browser for this long. */
const RELAUNCH_MS = 60_000;

/** No browser could be started. The message says what to do. */
export class NoBrowser extends Error {}

/** Lends tabs. It starts the browser when the first is needed, and again if it has died. */
export class TabPool {
  readonly #launch: BrowserLauncher;
  readonly #clock: Clock;
  readonly #spare: BrowserTab[] = [];
  readonly #waiting: (() => void)[] = [];
  #lent = 0;
  #browser: Promise<DevTools> | undefined;
  #relaunchAt = Infinity;
  #cancelIdling: (() => void) | undefined;
  #isClosed = false;

  constructor(launch: BrowserLauncher, clock: Clock) {
    this.#launch = launch;
    this.#clock = clock;
  }

  /** `use` closes the tab if it is not fit for another page. */
  async lend<Result>(use: (tab: BrowserTab) => Promise<Result>): Promise<Result> {
    this.#cancelIdling?.();
    if (this.#lent < MOST_TABS) this.#lent++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    let tab = this.#spare.pop();
    try {
      if (!tab || tab.isClosed) tab = await this.#openTab();
      return await use(tab);
    } finally {
      if (tab && !tab.isClosed && ++tab.pagesShown < PAGES_PER_TAB) this.#spare.push(tab);
      else tab?.close();
      this.#passOn();
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#cancelIdling?.();
    this.#endBrowser();
  }

  #passOn(): void {
    const next = this.#waiting.shift();
    if (next) next();
    else if (--this.#lent === 0 && !this.#isClosed)
      this.#cancelIdling = this.#clock.after(IDLE_MS, () => this.#endBrowser());
  }

  async #openTab(): Promise<BrowserTab> {
    const devTools = await this.#running();
    const cancel = this.#clock.after(OPENING_MS, () => devTools.close());
    try {
      return await BrowserTab.open(devTools);
    } catch (error) {
      devTools.close();
      throw error;
    } finally {
      cancel();
    }
  }

  async #running(): Promise<DevTools> {
    if (this.#isClosed) throw new NoBrowser("The crawl has ended.");
    if (!this.#browser || this.#clock.now() >= this.#relaunchAt) this.#browser = this.#start();
    const browser = this.#browser;
    const devTools = await browser;
    if (!devTools.isClosed) return devTools;
    // Of several tabs that find the browser dead, only the first starts another.
    if (this.#browser === browser) this.#browser = undefined;
    if (this.#isClosed) return devTools;
    this.#browser ??= this.#start();
    return this.#browser;
  }

  #start(): Promise<DevTools> {
    this.#relaunchAt = Infinity;
    return DevTools.connect(this.#launch).catch((error: Error) => {
      this.#relaunchAt = this.#clock.now() + RELAUNCH_MS;
      throw new NoBrowser(error.message);
    });
  }

  #endBrowser(): void {
    this.#browser?.then((devTools) => devTools.close()).catch(() => {});
    this.#browser = undefined;
  }
}
