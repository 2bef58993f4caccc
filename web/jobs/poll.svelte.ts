import type { Problem } from "../../worker/model/problem.ts";
import { api } from "../services/api.ts";

const RETRY_MS = 3000;

/** Whether the server is away, as during a restart, rather than refusing. */
function isPassing({ status }: Problem): boolean {
  return status === 0 || status >= 500;
}

/** A JSON route as state that is kept fresh, and outlives the server's absence. Make it in a component's script. */
export class Poll<Value> {
  value: Value | undefined = $state.raw();
  problem: Problem | undefined = $state.raw();
  #round = $state(0);

  /** An empty path asks for nothing. `restMs` says how long a value is good for; null is for ever. */
  constructor(path: () => string, restMs: (value: Value) => number | null = () => null) {
    $effect(() => {
      void this.#round;
      if (!path()) {
        this.value = this.problem = undefined;
        return undefined;
      }
      const controller = new AbortController();
      let timer: ReturnType<typeof setTimeout> | undefined;
      void api<Value>(path(), { signal: controller.signal }).then(({ value, problem }) => {
        if (controller.signal.aborted) return;
        this.problem = problem;
        if (problem && !isPassing(problem)) this.value = undefined;
        else this.value = value ?? this.value;
        const ms = problem ? (isPassing(problem) ? RETRY_MS : null) : restMs(value);
        if (ms !== null) timer = setTimeout(() => this.reload(), ms);
      });
      return () => {
        controller.abort();
        clearTimeout(timer);
      };
    });
  }

  reload(): void {
    this.#round++;
  }
}
