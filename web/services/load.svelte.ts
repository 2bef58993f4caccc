import { onDestroy, untrack } from "svelte";
import type { Problem } from "../../worker/model/problem.ts";
import { api, isOutage, RETRY_MS } from "./api.ts";

export interface LoadOptions<Value> {
  /** When what this returns changes, the value is out of date: any request is aborted and made anew. */
  reloadOn?: () => unknown;
  /** Like `reloadOn`, for something that changes often. A request that is under way is left to finish. */
  refreshOn?: () => unknown;
  /** How long to wait before fetching again, given the latest value. Null ends the polling. */
  pollMs?: (value: Value) => number | null;
  /** Keeps trying while the server is unreachable or failing, as it is during a restart. */
  retry?: boolean;
  /** Makes the value of the JSON, which is then not kept. */
  read?: (json: unknown) => Value;
  /** Waits this long after a change, so that typing or scrolling makes one request and not many. */
  delayMs?: number;
}

/**
 * A JSON route as state, fetched again whenever its path changes. An empty path fetches nothing.
 * Create it in a component's script: it stops when the component is destroyed.
 */
export class Load<Value> {
  /** The last value stays while the next one loads, so that a screen does not flicker. */
  value: Value | undefined = $state.raw();
  problem: Problem | undefined = $state.raw();
  /** The path that `value` or `problem` came from. */
  answeredPath = $state("");

  readonly #path: string;
  readonly #options: LoadOptions<Value>;
  #isPending = $state(false);
  #isDestroyed = false;
  #controller: AbortController | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(path: () => string, options: LoadOptions<Value> = {}) {
    this.#path = $derived(path());
    this.#options = options;
    const version = $derived(options.reloadOn?.());

    $effect(() => {
      void [this.#path, version];
      const isFirst = this.#controller === undefined;
      untrack(() => this.reload(isFirst ? 0 : options.delayMs));
      return () => this.#cancel();
    });
    $effect(() => {
      options.refreshOn?.();
      untrack(() => this.loading || this.reload());
    });
    onDestroy(() => (this.#isDestroyed = true));
  }

  /** True from the moment that the path changes, even before the request has been made. */
  get loading(): boolean {
    return this.#isPending || this.isOutdated;
  }

  /** Whether `value` and `problem` are still those of an earlier path. */
  get isOutdated(): boolean {
    return this.answeredPath !== this.#path;
  }

  reload(delayMs = 0): void {
    // An action may end after its screen was left. Its reload would start a polling that nothing stops.
    if (this.#isDestroyed) return;
    this.#cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#isPending = true;
    if (delayMs > 0) this.#timer = setTimeout(() => this.#fetch(signal), delayMs);
    else void this.#fetch(signal);
  }

  #cancel(): void {
    this.#controller?.abort();
    clearTimeout(this.#timer);
  }

  async #fetch(signal: AbortSignal): Promise<void> {
    const path = this.#path;
    const { value: json, problem } = path ? await api<Value>(path, { signal }) : {};
    if (signal.aborted) return;
    const value = json !== undefined && this.#options.read ? this.#options.read(json) : json;

    // During an outage the last value is better than none, but only if it is this path's.
    if (!isOutage(problem) || path !== this.answeredPath) this.value = value;
    this.problem = problem;
    this.answeredPath = path;
    this.#isPending = false;

    if (value !== undefined) this.#poll(this.#options.pollMs?.(value) ?? null);
    else if (isOutage(problem) && this.#options.retry) this.#poll(RETRY_MS);
  }

  /** A hidden tab makes no requests, and only checks whether it is visible again. */
  #poll(ms: number | null): void {
    if (ms === null) return;
    this.#timer = setTimeout(() => (document.hidden ? this.#poll(RETRY_MS) : this.reload()), ms);
  }
}
