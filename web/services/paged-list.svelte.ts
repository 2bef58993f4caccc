import { Load, type LoadOptions } from "./load.svelte.ts";
import { hrefWith, parameter, router, withQuery } from "./router.svelte.ts";

/** The most items that the API gives in one answer. */
export const LARGEST_PAGE = 1000;

/** Dragging a scroll bar should not request every page that it passes. */
const SCROLL_DELAY_MS = 100;

/** What each of the API's list routes answers. */
export interface ListResponse<Item> {
  items: Item[];
  /** How many items match, over all pages. */
  total: number;
}

interface ListOptions<Item> extends LoadOptions<ListResponse<Item>> {
  /** How many items a page holds. */
  limit: number;
  /** What chooses the page: the address bar's `page` parameter, or a table's scrolling. */
  paging: "address" | "scroll";
}

/** A list route of the API, of which one page is held at a time. Create it in a component's script. */
export class PagedList<Item> {
  readonly route: string;
  readonly limit: number;
  readonly paging: ListOptions<Item>["paging"];
  readonly load: Load<ListResponse<Item>>;
  /** The index of the first item of the page that is wanted. A new route starts again at 0. */
  offset: number;
  /** The same for the page that is held, which differs while the wanted one loads. */
  readonly #heldOffset: number;

  constructor(route: () => string, { limit, paging, ...options }: ListOptions<Item>) {
    this.route = $derived(route());
    this.limit = limit;
    this.paging = paging;
    this.offset = $derived.by(() => {
      void this.route;
      return paging === "address" ? (pageInAddress() - 1) * limit : 0;
    });
    this.load = new Load(() => this.route && withQuery(this.route, { limit, cursor: this.offset }), {
      delayMs: paging === "scroll" ? SCROLL_DELAY_MS : 0,
      ...options,
    });
    this.#heldOffset = $derived(Number(this.load.answeredPath.split("cursor=").at(-1)));

    // A page past the end means that the list has shrunk, or that the address is an old one.
    $effect(() => {
      const lastOffset = Math.max(0, Math.ceil(this.total / limit) - 1) * limit;
      const isPastEnd = this.load.value && !this.load.loading && this.offset >= Math.max(this.total, 1);
      if (isPastEnd) this.turnTo(lastOffset, "replace");
    });
  }

  get items(): Item[] {
    return this.load.value?.items ?? [];
  }

  get total(): number {
    return this.load.value?.total ?? 0;
  }

  /** The item at an index of the whole list, if its page is the one that is held. */
  at(index: number): Item | undefined {
    return this.items[index - this.#heldOffset];
  }

  turnTo(offset: number, navigation: "go" | "replace" = "go"): void {
    if (this.paging !== "address") this.offset = offset;
    else router[navigation](hrefWith({ page: offset > 0 ? offset / this.limit + 1 : undefined }));
  }

  /**
   * Follows a table whose first rendered row is `index`. The page moves in steps of a quarter of its
   * length and starts one step above that row, so that rows arrive before they scroll into sight.
   */
  scrollTo(index: number): void {
    const step = this.limit / 4;
    if (this.total > this.limit) this.offset = Math.max(0, Math.floor(index / step) - 1) * step;
  }
}

function pageInAddress(): number {
  return Math.max(1, Number.parseInt(parameter("page") ?? "", 10) || 1);
}
