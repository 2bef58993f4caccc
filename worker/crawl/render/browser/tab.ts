import type { Clock } from "../../http/clock.ts";
import {
  BrowserError,
  type BrowserEvent,
  type Command,
  DevTools,
  type EventListener,
  type ParamsOf,
  type ResultOf,
} from "./devtools.ts";
import { PAGE_SCRIPT } from "./page-script.ts";
import type { BrowserLauncher } from "./socket.ts";

export const VIEWPORT = { width: 1280, height: 800 };

/**
 * Requests are answered before they reach the browser's network. What cannot be intercepted, such as a
 * WebSocket, goes to a proxy whose name never resolves, even if it is meant for loopback.
 */
const NO_NETWORK = { proxyServer: "http://no-network.invalid:80", proxyBypassList: "<-loopback>" };

/** A tab in a browser context of its own, so that it shares no process, storage or cookies with another. */
export class BrowserTab {
  /** Hears the tab's events while a page is being rendered. */
  listener: EventListener | undefined;
  pagesShown = 0;
  /** What its requests were answered with, since the browser may use a file again without asking. */
  readonly answered = new Map<string, { status: number; bytes: number }>();
  /** Its main frame has the same id. */
  readonly id: string;

  readonly #devTools: DevTools;
  readonly #contextId: string;
  readonly #sessionId: string;
  #isClosed = false;

  private constructor(devTools: DevTools, contextId: string, id: string, sessionId: string) {
    this.#devTools = devTools;
    this.#contextId = contextId;
    this.id = id;
    this.#sessionId = sessionId;
    devTools.attach(sessionId, (event) => this.#hear(event));
  }

  static async open(devTools: DevTools): Promise<BrowserTab> {
    const context = await devTools.send("Target.createBrowserContext", {
      ...NO_NETWORK,
      disposeOnDetach: true,
    });
    const { targetId } = await devTools.send("Target.createTarget", { url: "about:blank", ...context });
    const { sessionId } = await devTools.send("Target.attachToTarget", { targetId, flatten: true });
    const tab = new BrowserTab(devTools, context.browserContextId, targetId, sessionId);
    await Promise.all([
      devTools.send("Browser.setDownloadBehavior", { behavior: "deny", ...context }),
      tab.send("Fetch.enable"),
      tab.send("Network.enable", { maxTotalBufferSize: 1, maxResourceBufferSize: 1 }),
      tab.send("Page.enable"),
      tab.send("Runtime.enable"),
      tab.send("Page.addScriptToEvaluateOnNewDocument", { source: PAGE_SCRIPT }),
      tab.send("Emulation.setDeviceMetricsOverride", { ...VIEWPORT, deviceScaleFactor: 1, mobile: false }),
      tab.send("Emulation.setFocusEmulationEnabled", { enabled: true }),
    ]);
    return tab;
  }

  get isClosed(): boolean {
    return this.#isClosed || this.hasLostBrowser;
  }

  get hasLostBrowser(): boolean {
    return this.#devTools.isClosed;
  }

  send<Method extends Command>(method: Method, params?: ParamsOf<Method>): Promise<ResultOf<Method>> {
    return this.#devTools.send(method, params, this.#sessionId);
  }

  /** For a command whose failure changes nothing, as when the request that it answers was dropped. */
  tell<Method extends Command>(method: Method, params?: ParamsOf<Method>): void {
    this.send(method, params).catch(() => {});
  }

  /** Makes a world for scripts, in which they share the page's document, but none of its scripts' variables. */
  async isolatedWorld(): Promise<number> {
    return (await this.send("Page.createIsolatedWorld", { frameId: this.id })).executionContextId;
  }

  /** Runs an expression in a world, or among the page's own scripts. Waits for it if it is a promise, and gives its JSON. */
  async evaluate<Value>(expression: string, world?: number): Promise<Value> {
    const { result, exceptionDetails: thrown } = await this.send("Runtime.evaluate", {
      expression,
      contextId: world,
      awaitPromise: true,
      returnByValue: true,
    });
    if (thrown) throw new BrowserError(thrown.exception?.description ?? thrown.text);
    return result.value;
  }

  /** Ends the page's process too, however busy it is. */
  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#devTools.detach(this.#sessionId);
    this.#devTools
      .send("Target.disposeBrowserContext", { browserContextId: this.#contextId })
      .catch(() => {});
  }

  #hear(event: BrowserEvent): void {
    const { method, params } = event;
    if (method === "Inspector.targetCrashed" || method === "Inspector.detached") this.close();
    // Nothing is confirmed, except that the page may be left.
    else if (method === "Page.javascriptDialogOpening")
      this.tell("Page.handleJavaScriptDialog", { accept: params.type === "beforeunload" });
    else if (this.listener) this.listener(event);
    else if (method === "Fetch.requestPaused")
      this.tell("Fetch.failRequest", { requestId: params.requestId, errorReason: "Aborted" });
  }
}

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
