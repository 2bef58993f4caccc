import { csv } from "../../../worker/model/exports/csv.ts";
import { graphJson } from "../../../worker/model/exports/json.ts";
import { linksCsv } from "../../../worker/model/exports/links.ts";
import { type Graph, type GraphHeader, viewOf } from "../../../worker/model/graph/graph.ts";
import { type AnyGraph, isLight } from "../../../worker/model/light/light-graph.ts";
import type { SiteGrades } from "../../../worker/model/reports/audit/site-grades.ts";
import type { CrawlData } from "../../../worker/model/store/crawl-data.ts";
import { hostOf } from "../../../worker/model/url/scope.ts";
import type { MapView } from "../../map/map-view.ts";
import { showProblem } from "../../ui/dialogs/open.ts";
import { layoutRunner, OFFLINE } from "../offline.ts";
import type { Exploration } from "../state/exploration.svelte.ts";
import { asGraph, graphPathOf, type ServerCrawl } from "../state/server-graph.svelte.ts";
import { saveFile } from "./save-file.ts";
import { viewerHtml } from "./viewer-html.ts";

export interface MapExport {
  extension: string;
  /** Its name in the menu, if that is not its extension. */
  label?: string;
  /** What the file contains, for the menu. */
  holds: string;
  /** What it contains while one section is in focus, if that differs. */
  holdsInFocus?: string;
  make(map: MapView): Promise<Blob>;
}

const blobOf = (parts: Iterable<string>, type: string): Blob => new Blob([[...parts].join("")], { type });

async function fetchOk(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response;
}

const fetchText = async (path: string): Promise<string> => (await fetchOk(path)).text();

const JSON_FILE = { extension: "json", holds: "The graph, to open or compare later" };
const CSV_FILE = { extension: "csv", holds: "A row for each page" };
const LINKS_FILE = { extension: "links.csv", label: "links", holds: "A row for each link" };

const PICTURES: MapExport[] = [
  { extension: "png", holds: "What is on screen", make: (map) => map.toPng() },
  {
    extension: "svg",
    holds: "The whole map, at any size",
    holdsInFocus: "The section in focus, at any size",
    make: async (map) => blobOf([await map.toSvg()], "image/svg+xml"),
  },
];

/** A graph does not hold each link, so their file is offered only where its `crawl` is at hand. */
function madeHere(graph: Graph, crawl: CrawlData | undefined): MapExport[] {
  const view = viewOf(graph);
  const html: MapExport = {
    extension: "html",
    holds: "This app and the graph, to use offline",
    async make() {
      const [script, style] = await Promise.all([fetchText("/viewer.js"), fetchText("/viewer.css")]);
      return blobOf(viewerHtml(view, { script, style }), "text/html");
    },
  };
  return [
    { ...JSON_FILE, make: async () => blobOf(graphJson(view), "application/json") },
    { ...CSV_FILE, make: async () => blobOf(csv(view), "text/csv") },
    ...(OFFLINE ? [] : [html]),
    ...(crawl ? [{ ...LINKS_FILE, make: async () => blobOf(linksCsv(crawl), "text/csv") }] : []),
  ];
}

/** A light graph is not all there, so its files come from the server. The HTML file would need all of it. */
function madeOnServer(route: string): MapExport[] {
  const fetched = (format: string, offer: Omit<MapExport, "make">): MapExport => ({
    ...offer,
    make: async () => (await fetchOk(`${route}/graph?format=${format}`)).blob(),
  });
  return [fetched("json", JSON_FILE), fetched("csv", CSV_FILE), fetched("links", LINKS_FILE)];
}

const REPORT_ENDING = "report.html";

async function reportOf(graph: AnyGraph, grades: SiteGrades): Promise<Blob> {
  const { reportHtml } = await import("../report/report.ts");
  const markup = await new Promise<string>((resolve, reject) => {
    const runner = layoutRunner(() => reject(new Error("The map could not be laid out")));
    reportHtml(graph, grades, runner).then(resolve, reject).finally(runner.close);
  });
  return blobOf([markup], "text/html");
}

function audits({ graph, crawl, server, grading: { grades } }: Exploration): MapExport[] {
  if (!grades) return [];
  const faults = async (): Promise<Iterable<string>> =>
    crawl
      ? (await import("../graph/grade-crawl.ts")).faultsOfCrawl(crawl)
      : [await fetchText(`${server?.route}/faults`)];
  return [
    {
      extension: REPORT_ENDING,
      label: "report",
      holds: "The audit, to send or print",
      make: () => reportOf(graph, grades),
    },
    {
      extension: "faults.csv",
      label: "faults",
      holds: "A row for each fault",
      make: async () => blobOf(await faults(), "text/csv"),
    },
  ];
}

export function exportsOf(exploration: Exploration): MapExport[] {
  const { graph, crawl, server } = exploration;
  const data = isLight(graph) ? madeOnServer(server?.route ?? "") : madeHere(graph, crawl);
  return [...(OFFLINE ? [] : audits(exploration)), ...PICTURES, ...data];
}

/** Saves what is being made, or says why that failed. */
export async function saveExport(make: () => Promise<[name: string, blob: Blob]>): Promise<void> {
  try {
    saveFile(...(await make()));
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const detail = `${cause}. Check the connection to sitelume, reload the page and try again.`;
    showProblem({ title: "The export failed", detail });
  }
}

const namedReport = async (graph: AnyGraph, grades: SiteGrades): Promise<[string, Blob]> => [
  fileName(graph.graph, REPORT_ENDING),
  await reportOf(graph, grades),
];

export function saveReport(graph: AnyGraph, grades: SiteGrades): Promise<void> {
  return saveExport(() => namedReport(graph, grades));
}

/** The same for a scan whose map is not open. */
export function saveReportOf(crawl: ServerCrawl): Promise<void> {
  const fetchJson = async <Value>(path: string): Promise<Value> => (await fetchOk(path)).json();
  return saveExport(async () => {
    const graph = asGraph(await fetchJson(graphPathOf(crawl)));
    return namedReport(graph, await fetchJson(`${crawl.route}/grades`));
  });
}

/** As in `example.com-2026-12-25.json`. */
export function fileName(graph: Pick<GraphHeader, "url" | "startedAt">, extension: string): string {
  const day = graph.startedAt.slice(0, "2026-12-25".length);
  return `${hostOf(graph.url)}-${day}.${extension}`.replace(/[^\w.-]/g, "-");
}
