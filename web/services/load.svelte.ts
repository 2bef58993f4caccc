import type { Problem } from "../../worker/model/problem.ts";
import { api } from "./api.ts";

/** A JSON route as state, fetched again whenever its path changes. Make it in a component's script. */
export class Load<Value> {
  /** The last value stays while the next one loads. */
  value: Value | undefined = $state.raw();
  problem: Problem | undefined = $state.raw();
  loading = $state(true);
  #round = $state(0);

  constructor(path: () => string) {
    $effect(() => {
      void this.#round;
      const controller = new AbortController();
      void this.#fetch(path(), controller.signal);
      return () => controller.abort();
    });
  }

  reload(): void {
    this.#round++;
  }

  async #fetch(path: string, signal: AbortSignal): Promise<void> {
    this.loading = true;
    const { value, problem } = await api<Value>(path, { signal });
    if (signal.aborted) return;
    this.value = value;
    this.problem = problem;
    this.loading = false;
  }
}
