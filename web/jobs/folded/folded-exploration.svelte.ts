import { isActive, type Job } from "../../../worker/model/jobs/job.ts";
import { type FoldedMap, MOST_OPEN, type PageReport } from "../../../worker/model/jobs/job-map.ts";
import { emptyGraph } from "../../explorer/graph/empty-graph.ts";
import { Exploration, onceLaidOut } from "../../explorer/state/exploration.svelte.ts";
import { ViewState } from "../../explorer/state/view-state.svelte.ts";
import { routeOf } from "../address.ts";
import { Poll } from "../poll.svelte.ts";
import { isStale, type JobSnapshot } from "./refresh.ts";

/** An exploration of the part of a job's site that the server has unfolded. Make it in a component's script. */
export class FoldedExploration extends Exploration {
  readonly source: Poll<FoldedMap>;
  /** The job as it was when its map and table were last fetched. */
  snapshot: JobSnapshot = $state.raw({ pages: 0, at: 0 });
  /** The user is looking at the page that was clicked on the map, so the camera stays. */
  #clicked: number | undefined;
  /** The id in the job of a page to fly to, once the map has it with its section open. */
  #destination: number | null = $state(null);

  constructor(job: () => Job) {
    const id = job().id;
    const empty = emptyGraph(job().url);
    const view = new ViewState();
    const source = new Poll<FoldedMap>(() => routeOf(id, "map", { open: view.open }));
    const hidden = $derived(
      new Map(source.value?.nodes.flatMap((node) => (node.hidden ? [[node.id, node.hidden]] : []))),
    );
    // Always growing, so that each new picture is turned to match the last.
    super(() => ({ graph: source.value ?? empty, earlier: null, growing: true, hidden }));
    this.source = source;
    this.snapshot = { pages: job().pages, at: performance.now() };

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
      onceLaidOut(() => this.map?.flyTo(node.id));
    });
  }

  /** A click on a folded node also opens it. A part is no page, and has no report. */
  override select(id: number | null): void {
    const node = this.source.value?.nodes[id ?? -1];
    this.#clicked = node?.page;
    if (node?.part) this.view.visit({ page: "", open: this.#opening(node.page) });
    else super.select(id, node?.hidden ? { open: this.#opening(node.page) } : {});
    if (node?.hidden) this.#destination = node.page;
  }

  /** The first click of a double one has opened the section, which the second must not undo. */
  override toggleFold(): void {}

  /** Opens the report of any page of the job. */
  choose(url: string): void {
    this.#clicked = undefined;
    this.panelOpen = true;
    this.view.visit({ page: this.lookup.short(url), panel: "page" });
  }

  /** Brings a page onto the map, once its report has told its id. */
  unfoldTo({ page: { id, url } }: PageReport): void {
    const isDrawn = this.source.value?.nodes.some(({ page, hidden }) => page === id && !hidden);
    // It may have been chosen by a URL that redirects to it.
    this.view.change({ page: this.lookup.short(url), open: isDrawn ? this.view.open : this.#opening(id) });
    if (id !== this.#clicked) this.#destination = id;
  }

  foldAll(): void {
    this.view.visit({ open: "", page: "", panel: "summary", at: "" });
  }

  /** The latest first, since the server leaves out the last if the map grows too large. */
  #opening(page: number): string {
    const others = this.view.open.split(",").filter((each) => each && each !== String(page));
    return [page, ...others].slice(0, MOST_OPEN).join(",");
  }
}
