import type { LinkKind } from "../../../model/store/entry.ts";
import { tidy } from "../../../model/text.ts";
import { withoutFragment } from "../../../model/url/anchors.ts";
import { type Clock, WaitingClock } from "../../http/clock.ts";
import { BrowserError, type BrowserEvent } from "../browser/devtools.ts";
import type { Snapshot } from "../browser/page-script.ts";
import type { BrowserTab } from "../browser/tab.ts";
import { asThePageSaw, type PageRequest } from "./misses.ts";
import { type Departure, type LoadedFile, Traffic, type TrafficPlan } from "./traffic.ts";

const LONGEST_PATIENCE_MS = 5000;
/** A page that is out of time gets this much more to show what it has. One that cannot is hanging. */
const GRACE_MS = 3000;
const LEAVING_MS = 5000;

interface LoadPlan extends Pick<TrafficPlan, "document" | "downloader" | "wantsImages"> {
  url: string;
  /** Those that its scripts may read, as in a Cookie header. */
  cookies: string;
  timeoutMs: number;
  longestHtml: number;
  clock: Clock;
  /** Whether the page cannot be read without what it has missed so far. */
  isLacking(page: SettledPage): boolean;
}

export interface SettledPage extends Snapshot {
  kind: "settled";
  loaded: LoadedFile[];
  errors: string[];
  /** The data and scripts that it wanted, whether it got them or not. */
  requests: PageRequest[];
  /** What it showed before it learnt that some of its data had failed. */
  beforeFailure?: Snapshot;
}

/** One page's stay in a tab. A page that hangs or crashes closes the tab, and so throws a BrowserError. */
export class PageLoad {
  readonly #tab: BrowserTab;
  readonly #plan: LoadPlan;
  readonly #clock: WaitingClock;
  readonly #traffic: Traffic;
  readonly #errors = new ScriptErrors();
  readonly #popups: string[] = [];
  #beforeFailure: Snapshot | undefined;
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
    });
    tab.listener = (event) => {
      this.#traffic.hear(event);
      this.#errors.hear(event);
      if (event.method === "Page.windowOpen") this.#popups.push(event.params.url);
    };
  }

  /** Loads the page, and waits until it has nothing left to do. */
  async settle(): Promise<SettledPage | Departure> {
    const { url, cookies, timeoutMs, isLacking } = this.#plan;
    const tab = this.#tab;
    this.#at(this.#clock.now() + timeoutMs, () => {
      this.#isLate = true;
      this.#traffic.end();
      this.closeAfter(GRACE_MS);
    });
    for (const [, name = "", value = ""] of cookies.matchAll(/([^=; ]+)=([^;]*)/g))
      tab.tell("Network.setCookie", { name, value, url: new URL("/", url).href });
    const { errorText } = await tab.send("Page.navigate", { url });
    if (errorText) throw new BrowserError(errorText);

    await this.#untilQuiet();
    // A page that has no link or no content yet is likely to be made of the slow answer.
    if (
      this.#traffic.hasOverdue &&
      ((await tab.evaluate<boolean>("document.links.length === 0")) || isLacking(await this.#read()))
    ) {
      this.#traffic.awaitOverdue();
      await this.#untilQuiet();
    }
    if (this.#traffic.departure) return this.#traffic.departure;
    const page = await this.#read();
    this.#cancelTimer();
    return page;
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

  async #read(): Promise<SettledPage> {
    // An answer that comes while the page is being read is not in it.
    const asked = this.#traffic.misses.requests;
    const snapshot = await this.#snapshot();
    return {
      ...snapshot,
      kind: "settled",
      isCut: snapshot.isCut || this.#isLate,
      opened: [...snapshot.opened, ...this.#popups],
      loaded: this.#traffic.loaded,
      errors: this.#errors.ofThePage(this.#traffic.withheld),
      requests: asThePageSaw(asked, snapshot),
      beforeFailure: this.#beforeFailure,
    };
  }

  #snapshot(): Promise<Snapshot> {
    return this.#tab.evaluate<Snapshot>(`__sitelume.snapshot(${this.#plan.longestHtml})`);
  }

  async #untilQuiet(): Promise<void> {
    const { open, failures } = this.#traffic;
    while (true) {
      await open.idle();
      if (this.#isLate || this.#traffic.departure) return;
      const { changes } = open;
      if (failures.isHolding) {
        await this.#tab.evaluate("__sitelume.drawn()");
        if (open.changes !== changes) continue;
        const snapshot = await this.#snapshot();
        if (failures.isHolding) this.#beforeFailure = snapshot;
        failures.release();
      } else if (!(await this.#tab.evaluate<boolean>("__sitelume.step()")) && open.changes === changes)
        return;
    }
  }

  /** The clock may stand still meanwhile, so the time is checked again when the timer fires. */
  #at(time: number, act: () => void): void {
    this.#cancelTimer();
    const leftMs = time - this.#clock.now();
    if (leftMs <= 0) act();
    else this.#cancelTimer = this.#clock.after(Math.max(leftMs, 50), () => this.#at(time, act));
  }
}

const MOST_ERRORS = 10;
const LONGEST_MESSAGE = 300;
const FAILED_REQUEST = /failed to (fetch|load)|network ?error|http failure/i;

/** The exceptions that a page did not catch. */
class ScriptErrors {
  readonly #messages = new Map<number, string>();

  hear({ method, params }: BrowserEvent): void {
    // A new document begins, so what came before was the last page's.
    if (method === "Runtime.executionContextsCleared") this.#messages.clear();
    // A rejected promise got its handler after all.
    if (method === "Runtime.exceptionRevoked") this.#messages.delete(params.exceptionId);
    if (method !== "Runtime.exceptionThrown" || this.#messages.size >= MOST_ERRORS) return;
    const { exceptionId, text, exception } = params.exceptionDetails;
    const [message = ""] = String(exception?.description ?? exception?.value ?? text).split("\n", 1);
    this.#messages.set(exceptionId, tidy(message, LONGEST_MESSAGE));
  }

  /** Leaves out what may be the crawl's doing. Without one of its scripts, a page can fail in any way. */
  ofThePage(withheld: ReadonlySet<LinkKind | undefined>): string[] {
    if (withheld.has("script")) return [];
    const messages = [...new Set(this.#messages.values())];
    return withheld.size > 0 ? messages.filter((message) => !FAILED_REQUEST.test(message)) : messages;
  }
}
