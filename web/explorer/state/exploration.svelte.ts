import { createContext } from "svelte";
import { isSameCrawl } from "../../../worker/model/changes/comparable.ts";
import { isOfOneEdition } from "../../../worker/model/editions/edition.ts";
import type { RuleResult } from "../../../worker/model/grades/grade.ts";
import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import { type AnyGraph, isLight } from "../../../worker/model/light/light-graph.ts";
import type { CrawlData } from "../../../worker/model/store/crawl-data.ts";
import { editionKeyOf, editionsOf, pagesInEdition } from "../../layout/editions.ts";
import { sourceOf } from "../../layout/source.ts";
import { sectionsOf } from "../../layout/tree/sections.ts";
import type { MapView } from "../../map/map-view.ts";
import { type ColourBy, colouringsFor } from "../../map/scene/encodings.ts";
import { withQuery } from "../../services/router.svelte.ts";
import type { causeNamed } from "../graph/causes.ts";
import type { compare } from "../graph/changes.ts";
import { parseFilters, passing } from "../graph/filters.ts";
import { lookupOf } from "../graph/lookup.ts";
import { search } from "../graph/search.ts";
import { ChosenLinks } from "./chosen-links.svelte.ts";
import { Grading } from "./grading.svelte.ts";
import type { EarlierList } from "./server-graph.svelte.ts";
import { NO_HIGHLIGHTS, type Panel, type ViewChange, ViewState } from "./view-state.svelte.ts";

export interface Explored {
  graph: AnyGraph;
  /** The crawl that it is made from, if that is in the browser. */
  crawl?: CrawlData;
  /** A graph to compare it with. */
  earlier: AnyGraph | null;
  /** More pages are on their way. */
  growing: boolean;
  server?: OnServer;
  /** Crawls the site again with every category of rules. */
  checkEverything?: () => void;
  /** Asks for the graph of a crawl from one of its pages, with its own options but for these. */
  graphRequest?: (url: string, changes: Record<string, string>) => Request;
}

/** The job or the scan that a graph is of. */
export interface OnServer {
  /** Its address in the API. */
  route: string;
  earlierCrawls: EarlierList;
}

/**
 * Camera moves wait with this, because the change that causes one may also open the panel, and the map learns
 * its new size only at the end of the next frame.
 */
export function afterNextFrame(callback: () => void): void {
  requestAnimationFrame(() => setTimeout(callback));
}

/** A graph and what the user has picked in it: the state that the map, the panels and the table share. */
export class Exploration {
  readonly view = new ViewState();
  map: MapView | undefined = $state.raw();
  /** On a phone the panel would cover half the map, so it waits until it is asked for. */
  panelOpen = $state(
    this.view.panel !== "summary" ||
      this.view.grade !== "" ||
      !matchMedia("(width <= 760px), (height <= 480px)").matches,
  );
  /** Set by the constructor before any of the fields below is first read. */
  readonly #explored: () => Explored;

  readonly graph = $derived.by(() => this.#explored().graph);
  readonly crawl = $derived.by(() => this.#explored().crawl);
  readonly growing = $derived.by(() => this.#explored().growing);
  readonly earlier = $derived.by(() => this.#explored().earlier);
  readonly server = $derived.by(() => this.#explored().server);
  /** It is offered while the crawl has no grades, and has ended. */
  readonly checkEverything = $derived.by(() =>
    this.growing || this.grading.isPossible ? undefined : this.#explored().checkEverything,
  );
  readonly grading: Grading;
  readonly lookup = $derived(lookupOf(this.graph));
  readonly source = $derived(sourceOf(this.graph));
  /** The route that has the rest of a light graph: its links, its pages' text and its files. */
  readonly restAt = $derived(isLight(this.graph) ? this.server?.route : undefined);
  /** The code that compares two graphs is large, and is fetched once there is an earlier one. */
  #compare: typeof compare | undefined = $state.raw();
  readonly isEarlierItself = $derived(this.earlier !== null && isSameCrawl(this.earlier, this.graph));
  readonly #comparison = $derived(
    this.earlier && !this.growing && !this.isEarlierItself
      ? this.#compare?.(this.earlier, this.graph)
      : undefined,
  );
  readonly diff = $derived(this.#comparison?.diff ?? null);
  readonly changes = $derived(this.#comparison?.changes ?? null);

  readonly selected = $derived(this.lookup.page(this.view.page));
  /** These are places in the tree of sections, so each is the id of a page or else a heading. */
  readonly focused = $derived(this.lookup.place(this.view.focus) ?? null);
  readonly folded = $derived(this.view.fold.split(" ").flatMap((key) => this.lookup.place(key) ?? []));
  /** The index of the chosen resource, or -1. */
  readonly resource = $derived(
    this.view.resource
      ? this.graph.graph.resources.findIndex(({ url }) => this.lookup.short(url) === this.view.resource)
      : -1,
  );
  readonly links: ChosenLinks;
  readonly filters = $derived(parseFilters(this.view.filter));
  readonly editions = $derived(editionsOf(this.graph));
  /** The editions that the user can choose among. */
  readonly choosable = $derived(
    isOfOneEdition(this.graph.graph.options) ? [] : this.editions.filter(({ pages }) => pages > 0),
  );
  /** The edition that alone is shown. One that the address names and the graph lacks is ignored, as is such a colouring. */
  readonly edition = $derived(this.choosable.find((each) => editionKeyOf(each.id) === this.view.edition));
  readonly colourings = $derived.by(() => ({ ...colouringsFor(this.graph), ...this.grading.colourings }));
  readonly colour = $derived(Object.hasOwn(this.colourings, this.view.colour) ? this.view.colour : "depth");
  readonly colourBy = $derived.by(
    () => this.grading.colourings[this.colour]?.colouring ?? (this.colour as ColourBy),
  );
  /** The rule whose pages are marked. */
  readonly check = $derived.by(() => this.grading.grades?.checks.find(({ id }) => id === this.view.check));
  /** It is fetched with the panels that offer causes, or for an address that names one. */
  #causeNamed: typeof causeNamed | undefined = $state.raw();
  readonly #named = $derived(
    this.view.finding ? this.#causeNamed?.(this.graph, this.view.finding) : undefined,
  );
  readonly cause = $derived(this.#named?.cause);
  readonly headline = $derived(this.#named?.headline);

  /** The pages that the focus and the chosen edition leave on the map. It is null if neither is set. */
  readonly drawn = $derived.by((): number[] | null => {
    const { graph, focused, edition } = this;
    const section = focused === null ? undefined : sectionsOf(graph).pages(focused);
    return edition ? pagesInEdition(graph, edition, section) : (section ?? null);
  });

  /**
   * The pages that meet the search, every filter, and the chosen finding or resource, in the search's order.
   * It is null if none of those is set.
   */
  readonly matches = $derived.by((): number[] | null => {
    const { graph, view } = this;
    const lists = [...this.filters].map(([name, limit]) => passing(graph, name, limit));
    if (view.search.trim()) lists.unshift(search(graph, view.search));
    if (this.#named) lists.push(this.#named.pages);
    if (this.check) lists.push(this.pagesFailing(this.check));
    if (view.resource && this.links.users) lists.push(this.links.users);
    if (lists.length > 0 && this.drawn) lists.push(this.drawn);
    const [first, ...others] = lists;
    const sets = others.map((list) => new Set(list));
    return first?.filter((id) => sets.every((set) => set.has(id))) ?? null;
  });

  /** What the map lights: the matches, and also the pages that the links of a chosen cause lead to. */
  readonly lit = $derived(
    this.matches && [...new Set([...this.matches, ...this.lookup.subjectsOf(this.cause?.findings ?? [])])],
  );

  /** The pages that the table lists: the matches, or else those that are drawn. */
  readonly listed = $derived.by((): GraphNode[] => {
    const ids = this.matches ?? this.drawn;
    return ids?.flatMap((id) => this.graph.nodes[id] ?? []) ?? this.graph.nodes;
  });

  constructor(explored: () => Explored) {
    this.#explored = explored;
    this.grading = new Grading(this, explored().server?.route);
    this.links = new ChosenLinks(this, explored().server?.route);
    $effect(() => {
      if (this.earlier) void import("../graph/changes.ts").then(({ compare }) => (this.#compare = compare));
    });
    $effect(() => {
      if (this.view.finding || this.view.panel !== "summary")
        void import("../graph/causes.ts").then(({ causeNamed }) => (this.#causeNamed = causeNamed));
    });
  }

  /** The address of a page's screenshot, if it has one. */
  thumbnailOf({ url, rendered, thumbnail }: GraphNode): string | undefined {
    const isOnServer = this.server && rendered && this.graph.graph.options.thumbnails;
    return (
      thumbnail ??
      (isOnServer ? `${this.server?.route}/thumbnail?${new URLSearchParams({ url })}` : undefined)
    );
  }

  /** The worst come first. */
  pagesFailing({ id, pages }: RuleResult): number[] {
    const worst = pages.flatMap(({ url }) => this.lookup.page(url)?.id ?? []);
    const all = new Set([...worst, ...(this.grading.grades?.failing[id] ?? [])]);
    return [...all].filter((page) => page < this.graph.nodes.length);
  }

  graphRequest(url: string, changes: Record<string, string>): Request {
    return (
      this.#explored().graphRequest?.(url, changes) ?? new Request(withQuery("/json", { url, ...changes }))
    );
  }

  /** Opens a page's report, or with null closes it. */
  select(id: number | null, also: ViewChange = {}): void {
    if (id !== null) {
      this.panelOpen = true;
      this.view.visit({ page: this.#keyOf(id), panel: "page", ...also });
    } else if (this.view.page) {
      const back = this.cause ? "findings" : "summary";
      this.view.visit({ page: "", panel: this.view.panel === "page" ? back : this.view.panel });
    }
  }

  /** Selects a page that may be out of sight: unfolds what hides it, and flies there. */
  reveal(id: number, also: ViewChange = {}): void {
    const above = new Set<number>();
    const { parents } = sectionsOf(this.graph);
    for (let at = parents[id] ?? -1; at !== -1; at = parents[at] ?? -1) above.add(at);
    const inFocus = this.focused === id || above.has(this.focused ?? -1);
    const fold = this.#foldOf(this.folded.filter((each) => !above.has(each)));
    // While one edition is shown, the map goes with the user to a page of another.
    const edition = this.edition ? editionKeyOf(this.graph.nodes[id]?.edition) : "";
    this.select(id, { fold, edition, focus: inFocus ? this.view.focus : "", ...also });
    afterNextFrame(() => this.map?.flyTo(id));
  }

  /** Opens the report of the page at a URL. */
  choose(url: string): void {
    const node = this.lookup.page(url);
    if (node) this.reveal(node.id);
  }

  /** Changes the search, filters, finding or resource, and moves the camera to the pages that match. */
  highlight(change: ViewChange): void {
    this.view.change(change);
    afterNextFrame(() => {
      if (!this.lit) this.map?.fit();
      else if (this.lit.length > 0) this.map?.flyTo(this.lit);
    });
  }

  /** Opens the cause with this key, or with an empty one closes it. */
  chooseCause(finding: string): void {
    this.panelOpen = true;
    this.highlight({ ...NO_HIGHLIGHTS, finding, panel: "findings", page: "", focus: "", edition: "" });
  }

  openPanel(panel: Panel): void {
    this.panelOpen = true;
    this.view.change({ panel });
  }

  /** Shows one section alone, or with null the whole site again. */
  focus(id: number | null): void {
    const fold = this.#foldOf(this.folded.filter((each) => each !== id));
    this.view.visit({ focus: id === null ? "" : this.#keyOf(id), fold, at: "" });
  }

  /** Shows only the edition with this key, or with an empty one all of them again. */
  showEdition(key: string): void {
    this.view.visit({ edition: key, focus: "", at: "" });
  }

  toggleFold(id: number): void {
    const others = this.folded.filter((each) => each !== id);
    const folds = others.length === this.folded.length && sectionsOf(this.graph).children(id).length > 0;
    this.view.change({ fold: this.#foldOf(folds ? [...others, id] : others) });
  }

  #foldOf(ids: number[]): string {
    return ids.map((id) => this.#keyOf(id)).join(" ");
  }

  #keyOf(place: number): string {
    const node = this.graph.nodes[place];
    return node ? this.lookup.short(node.url) : String(this.lookup.refOf(place));
  }
}

export const [getExploration, setExploration] = createContext<Exploration>();
