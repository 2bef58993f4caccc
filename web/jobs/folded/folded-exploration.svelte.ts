import { isActive, type Job } from "../../../worker/model/jobs/job.ts";
import {
  type FoldedMap,
  MOST_OPEN,
  type PageReport,
  type PageRow,
} from "../../../worker/model/jobs/job-map.ts";
import { emptyGraph } from "../../explorer/graph/empty-graph.ts";
import { afterNextFrame, Exploration } from "../../explorer/state/exploration.svelte.ts";
import { ViewState } from "../../explorer/state/view-state.svelte.ts";
import { Load } from "../../services/load.svelte.ts";
import { PagedList } from "../../services/paged-list.svelte.ts";
import { sortQuery } from "../../ui/lists/columns.ts";
import { routeOf } from "../address.ts";
import { isStale, type JobSnapshot } from "./refresh.ts";

const TABLE = { limit: 400, paging: "scroll", retry: true } as const;

/** Explores a job's site, of which the server sends only the open sections. Create it in a component's script. */
export class FoldedExploration extends Exploration {
  readonly source: Load<FoldedMap>;
  /** The table's rows, and the text and verdict that narrow them. */
  readonly rows: PagedList<PageRow>;
  search = $state("");
  verdict = $state("");
  /** The job as it was when its map and table were last fetched. */
  snapshot: JobSnapshot = $state.raw({ pages: 0, at: 0 });
  /** The page last clicked on the map. It is in sight already, so the camera does not fly to it. */
  #clicked: number | undefined;
  /** The page to fly to once the server has sent a map that shows it. This is the job's id, not the map's. */
  #destination: number | null = $state(null);

  constructor(job: () => Job) {
    const id = job().id;
    const empty = emptyGraph(job().url);
    const view = new ViewState();
    const source = new Load<FoldedMap>(() => routeOf(id, "map", { open: view.open }), { retry: true });
    const hidden = $derived(
      new Map(source.value?.nodes.flatMap((node) => (node.hidden ? [[node.id, node.hidden]] : []))),
    );
    // `growing` makes the layout rotate each new map to match the last one, so that sections keep their places.
    super(() => ({ graph: source.value ?? empty, earlier: null, growing: true, hidden }));
    this.source = source;
    this.snapshot = { pages: job().pages, at: performance.now() };
    const query = $derived({ q: this.search.trim(), verdict: this.verdict, ...sortQuery(view.sort) });
    const route = (): string => (view.table ? routeOf(id, "pages", query) : "");
    this.rows = new PagedList(route, { ...TABLE, reloadOn: () => this.snapshot });

    $effect(() => {
      const now = { pages: job().pages, at: performance.now() };
      if (!isStale(this.snapshot, now, isActive(job().state))) return;
      this.snapshot = now;
      source.reload();
    });
    $effect(() => {
      const node = source.value?.nodes.find(({ page, hidden }) => page === this.#destination && !hidden);
      if (!node) return;
      this.#destination = null;
      afterNextFrame(() => this.map?.flyTo(node.id));
    });
  }

  /** A click on a folded node also opens it. A `part` is a slice of a crowded section and not a page, so it has no report. */
  override select(id: number | null): void {
    const node = this.source.value?.nodes[id ?? -1];
    this.#clicked = node?.page;
    if (node?.part) this.view.visit({ page: "", open: this.#opening(node.page) });
    else super.select(id, node?.hidden ? { open: this.#opening(node.page) } : {});
    if (node?.hidden) this.#destination = node.page;
  }

  /** Does nothing: the first click of a double click has opened the section, and the second must not fold it again. */
  override toggleFold(): void {}

  /** Opens the report of any page of the job. */
  override choose(url: string): void {
    this.#clicked = undefined;
    this.panelOpen = true;
    this.view.visit({ page: this.lookup.short(url), panel: "page" });
  }

  /** Opens the sections above a page and flies to it. Its id is known only once its report has arrived. */
  unfoldTo({ page: { id, url } }: PageReport): void {
    const isDrawn = this.source.value?.nodes.some(({ page, hidden }) => page === id && !hidden);
    // The address gets the page's own URL, since the one that was chosen may only redirect to it.
    this.view.change({ page: this.lookup.short(url), open: isDrawn ? this.view.open : this.#opening(id) });
    if (id !== this.#clicked) this.#destination = id;
  }

  foldAll(): void {
    this.view.visit({ open: "", page: "", panel: "summary", at: "" });
  }

  /** The `open` parameter with this page in front, since the server drops the last ones if the map grows too large. */
  #opening(page: number): string {
    const others = this.view.open.split(",").filter((each) => each && each !== String(page));
    return [page, ...others].slice(0, MOST_OPEN).join(",");
  }
}
