import { printable } from "../../../worker/model/text.ts";
import { describeDuration } from "../../../worker/model/walk/duration.ts";
import { isFailure } from "../../../worker/model/walk/hit.ts";
import type { Hit } from "../../../worker/model/walk/schema.ts";
import { showProgress } from "../../io/terminal.ts";

const REDRAW_MS = 100;

const count = (value: number): string => value.toLocaleString("en");

/** Shows a walk's progress and its closing summary, on a terminal only. */
export class WalkProgress {
  readonly #plan: { hits: number; seed: number };
  readonly #silent: boolean;
  #hits = 0;
  #errors = 0;
  #seconds = 0;
  #drawnAt = -Infinity;

  /** No progress is drawn while the log itself is written to the terminal. */
  constructor(plan: { hits: number; seed: number }, logIsShown: boolean) {
    this.#plan = plan;
    this.#silent = logIsShown;
  }

  add(hit: Hit): void {
    this.#hits++;
    this.#seconds += hit.dur;
    if (isFailure(hit)) this.#errors++;
    if (this.#silent || performance.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = performance.now();
    showProgress(`${this.#describe()}  ${printable(hit.path)}`);
  }

  end(): void {
    showProgress("");
    if (process.stderr.isTTY && this.#hits > 0) console.error(`${this.#describe()}, seed ${this.#plan.seed}`);
  }

  #describe(): string {
    const mean = describeDuration(this.#seconds / this.#hits);
    return `${count(this.#hits)} of ${count(this.#plan.hits)} hits, ${count(this.#errors)} failed, mean ${mean}`;
  }
}
