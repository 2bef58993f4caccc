import { untrack } from "svelte";
import { Load } from "../services/load.svelte.ts";
import { type Parameters, parameter, withQuery } from "./address.ts";
import { updates } from "./updates.svelte.ts";

export interface Items<Item> {
  items: Item[];
  total: number;
}

/** A route under `/api/sites` as state, fetched again after each change that the user makes. */
export class Fresh<Value> extends Load<Value> {
  constructor(route: () => string) {
    const path = $derived(`/api/sites${route()}`);
    super(() => {
      void updates.edits;
      return path;
    });
  }
}

/** The same, following the scans too. */
export class Live<Value> extends Fresh<Value> {
  constructor(route: () => string) {
    super(route);
    $effect(() => {
      void updates.ticks;
      // A slow answer is left to arrive.
      untrack(() => this.loading || this.reload());
    });
  }
}

export const PAGE_SIZE = 50;

export function pageNumber(): number {
  return Math.max(1, Number.parseInt(parameter("page") ?? "", 10) || 1);
}

/** The page of a list that the address names. */
export class List<Item> extends Live<Items<Item>> {
  constructor(route: () => string, query: () => Parameters = () => ({})) {
    super(() => withQuery(route(), { ...query(), limit: PAGE_SIZE, cursor: (pageNumber() - 1) * PAGE_SIZE }));
  }
}
