import { withoutFragment } from "../../../model/url/anchors.ts";
import type { Clock } from "../../http/clock.ts";
import { WaitingClock } from "../../http/waiting-clock.ts";
import { BrowserError } from "../browser/devtools.ts";
import type { Snapshot } from "../browser/page-script.ts";
import type { BrowserTab } from "../browser/tab.ts";
import { ScriptErrors } from "./script-errors.ts";
import { type LoadedFile, Traffic, type TrafficPlan } from "./traffic.ts";

const LONGEST_PATIENCE_MS = 5000;
/** A page that is out of time gets this much more to show what it has. One that cannot is hanging. */
const GRACE_MS = 3000;
const LEAVING_MS = 5000;

export interface LoadPlan extends Pick<TrafficPlan, "document" | "downloader" | "wantsImages"> {
  url: string;
  /** Those that its scripts may read, as in a Cookie header. */
  cookies: string;
  timeoutMs: number;
  longestHtml: number;
  clock: Clock;
}

export interface SettledPage extends Snapshot {
  kind: "settled";
  loaded: LoadedFile[];
  errors: string[];
}

export type LoadResult = SettledPage | { kind: "left"; to: string } | { kind: "halted" };

/** One page's stay in a tab. A page that hangs or crashes closes the tab, and so throws a BrowserError. */
export class PageLoad {
  readonly #tab: BrowserTab;
  readonly #plan: LoadPlan;
  readonly #clock: WaitingClock;
  readonly #traffic: Traffic;
  readonly #errors = new ScriptErrors();
  readonly #popups: string[] = [];
  #ending: LoadResult | undefined;
  #isLate = false;
  #cancelTimer = (): void => {};

  constructor(tab: BrowserTab, plan: LoadPlan) {
    this.#tab = tab;
    this.#plan = plan;
    this.#clock = new WaitingClock(plan.clock);
    this.#traffic = new Traffic(tab, {
      ...plan,
      url: withoutFragment(plan.url),
      clock: this.#clock,
      patienceMs: Math.min(LONGEST_PATIENCE_MS, plan.timeoutMs / 2),
      onLeave: (to) => this.#endWith({ kind: "left", to }),
      onHalt: () => this.#endWith({ kind: "halted" }),
    });
    tab.listener = (method, params) => {
      this.#traffic.hear(method, params);
      this.#errors.hear(method, params);
      if (method === "Page.windowOpen") this.#popups.push((params as { url: string }).url);
    };
  }

  /** Loads the page, and waits until it has nothing left to do. */
  async settle(): Promise<LoadResult> {
    const { url, cookies, timeoutMs, longestHtml } = this.#plan;
    const tab = this.#tab;
    this.#at(this.#clock.now() + timeoutMs, () => {
      this.#isLate = true;
      this.#traffic.end();
      this.closeAfter(GRACE_MS);
    });
    for (const [, name, value] of cookies.matchAll(/([^=; ]+)=([^;]*)/g))
      tab.tell("Network.setCookie", { name, value, url: new URL("/", url).href });
    const { errorText } = await tab.send<{ errorText?: string }>("Page.navigate", { url });
    if (errorText) throw new BrowserError(errorText);

    await this.#untilQuiet();
    // A page that has no link yet is likely to be made of the slow answer.
    if (this.#traffic.hasOverdue && (await tab.evaluate<boolean>("document.links.length === 0"))) {
      this.#traffic.awaitOverdue();
      await this.#untilQuiet();
    }
    if (this.#ending) return this.#ending;
    const snapshot = await tab.evaluate<Snapshot>(`__sitelume.snapshot(${longestHtml})`);
    this.#cancelTimer();
    return {
      ...snapshot,
      kind: "settled",
      isCut: snapshot.isCut || this.#isLate,
      opened: [...snapshot.opened, ...this.#popups],
      loaded: this.#traffic.loaded,
      errors: this.#errors.ofThePage(this.#traffic.withheld),
    };
  }

  /** Gives whatever uses the tab next this long. */
  closeAfter(ms: number): void {
    this.#at(this.#clock.now() + ms, () => this.#tab.close());
  }

  /** Leaves nothing of the page for the next one to find, or else closes the tab. */
  async leave(): Promise<void> {
    const tab = this.#tab;
    tab.listener = undefined;
    this.#traffic.end();
    this.#cancelTimer();
    if (this.#popups.length > 0 || this.#isLate) return tab.close();
    const cancel = this.#clock.after(LEAVING_MS, () => tab.close());
    const storage = {
      origin: new URL(this.#plan.url).origin,
      storageTypes: "local_storage,indexeddb,cache_storage",
    };
    await tab
      .evaluate("__sitelume.leave()")
      .then(() =>
        Promise.all([
          tab.send("Storage.clearDataForOrigin", storage),
          tab.send("Network.clearBrowserCookies"),
        ]),
      )
      .catch(() => tab.close());
    cancel();
  }

  async #untilQuiet(): Promise<void> {
    const { open } = this.#traffic;
    while (true) {
      await open.idle();
      if (this.#isLate || this.#ending) return;
      const { changes } = open;
      const isBusy = await this.#tab.evaluate<boolean>("__sitelume.step()");
      if (!isBusy && open.changes === changes) return;
    }
  }

  #endWith(ending: LoadResult): void {
    this.#ending ??= ending;
    this.#traffic.end();
  }

  /** The clock may stand still meanwhile, so the time is checked again when the timer fires. */
  #at(time: number, act: () => void): void {
    this.#cancelTimer();
    const leftMs = time - this.#clock.now();
    if (leftMs <= 0) act();
    else this.#cancelTimer = this.#clock.after(Math.max(leftMs, 50), () => this.#at(time, act));
  }
}
