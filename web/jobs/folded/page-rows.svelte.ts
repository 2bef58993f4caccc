import type { PageRow } from "../../../worker/model/jobs/job-map.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import { api } from "../../services/api.ts";
import { sortQuery } from "../../ui/lists/columns.ts";
import { routeOf } from "../address.ts";
import type { JobSnapshot } from "./refresh.ts";

/** Rows are fetched in whole blocks, with one to spare on each side. */
const BLOCK_ROWS = 100;
/** Typing, or dragging the scroll bar, should not ask for all that it passes. */
const SETTLE_MS = 100;

/** A job's pages as the rows of a table, of which only those in sight are held. Make it in a component's script. */
export class PageRows {
  search = $state("");
  verdict = $state("");
  total: number | undefined = $state();
  problem: Problem | undefined = $state.raw();
  /** The rows are not yet those of the search, the filter and the order. */
  isBehind = $state(true);
  /** The rows to hold; none while there is no table. */
  #first = $state(0);
  #end = $state(0);
  #held: { first: number; items: PageRow[] } = $state.raw({ first: 0, items: [] });

  /** A new `snapshot` fetches the rows again. */
  constructor(source: () => { id: string; sort: string; snapshot: JobSnapshot }) {
    const route = $derived.by(() => {
      const { id, sort } = source();
      return routeOf(id, "pages", { q: this.search.trim(), verdict: this.verdict, ...sortQuery(sort) });
    });
    $effect(() => {
      void route;
      this.isBehind = true;
    });
    $effect(() => {
      void source().snapshot;
      const [first, end] = [this.#first, this.#end];
      if (first === end) return undefined;
      const [asked, controller] = [route, new AbortController()];
      const timer = setTimeout(() => this.#fetch(asked, first, end, controller.signal), SETTLE_MS);
      return () => {
        clearTimeout(timer);
        controller.abort();
      };
    });
  }

  look([first, last]: [first: number, last: number]): void {
    this.#first = Math.max(0, Math.floor(first / BLOCK_ROWS) - 1) * BLOCK_ROWS;
    this.#end = (Math.floor(last / BLOCK_ROWS) + 2) * BLOCK_ROWS;
  }

  lookAway(): void {
    this.#first = this.#end = 0;
    this.isBehind = true;
  }

  at(index: number): PageRow | undefined {
    return this.#held.items[index - this.#held.first];
  }

  /** Among the rows that are held. */
  indexOf(isWanted: (row: PageRow) => boolean): number | null {
    const at = this.#held.items.findIndex(isWanted);
    return at < 0 ? null : this.#held.first + at;
  }

  async #fetch(route: string, first: number, end: number, signal: AbortSignal): Promise<void> {
    const paging = `&limit=${end - first}&cursor=${first}`;
    const { value, problem } = await api<{ items: PageRow[]; total: number }>(route + paging, { signal });
    if (signal.aborted) return;
    this.problem = problem;
    if (!value) return;
    this.#held = { first, items: value.items };
    this.total = value.total;
    this.isBehind = false;
  }
}
