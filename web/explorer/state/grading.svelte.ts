import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { whyNotGraded } from "../../../worker/model/reports/audit/checked.ts";
import type { SiteGrades } from "../../../worker/model/reports/audit/site-grades.ts";
import type { CrawlData } from "../../../worker/model/store/crawl-data.ts";
import { Load } from "../../services/load.svelte.ts";
import type * as grader from "../graph/grade-crawl.ts";
import { OFFLINE } from "../offline.ts";

interface Graded {
  graph: AnyGraph;
  crawl: CrawlData | undefined;
  growing: boolean;
}

/** The grades of a crawl that checked every category. They are worked out here if the crawl is, and else by the server. */
export class Grading {
  /** A saved graph does not hold what grades are made from. */
  readonly isPossible: boolean;
  readonly load: Load<SiteGrades>;
  readonly grades: SiteGrades | undefined;
  readonly colourings: grader.GradeColourings;
  /** The code that grades is fetched when it is first needed, which may fail. */
  #grader: typeof grader | undefined = $state.raw();
  isNotLoaded = $state(false);

  constructor(graded: Graded, route: string | undefined) {
    const { graph, crawl, growing } = $derived(graded);
    this.isPossible = $derived(Boolean(crawl ?? route) && !growing && !whyNotGraded(graph.graph));
    this.load = new Load(() => (route && this.isPossible ? `${route}/grades` : ""), { retry: true });
    this.grades = $derived(crawl ? this.#grader?.gradeCrawl(crawl) : this.load.value);
    this.colourings = $derived((this.grades && this.#grader?.colouringsOf(this.grades)) ?? {});
    $effect(() => {
      if (OFFLINE || !this.isPossible) return;
      import("../graph/grade-crawl.ts").then(
        (loaded) => (this.#grader = loaded),
        () => (this.isNotLoaded = true),
      );
    });
  }
}
