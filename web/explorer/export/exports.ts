import { graphJson } from "../../../worker/model/exports/json.ts";
import { type Graph, type GraphHeader, viewOf } from "../../../worker/model/graph/graph.ts";
import type { CrawlData } from "../../../worker/model/store/crawl-data.ts";
import { hostOf } from "../../../worker/model/url/scope.ts";
import type { MapView } from "../../map/map-view.ts";
import { OFFLINE } from "../offline.ts";
import { viewerHtml } from "./viewer-html.ts";

export interface MapExport {
  extension: string;
  /** Its name in the menu, if that is not its extension. */
  label?: string;
  /** What the file contains, for the menu. */
  holds: string;
  /** What it contains while one section is in focus, if that differs. */
  holdsInFocus?: string;
  make(graph: Graph, map: MapView): Promise<Blob>;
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

const HTML: MapExport = {
  extension: "html",
  holds: "This app and the graph, to use offline",
  async make(graph) {
    const [script, style] = await Promise.all([fetchText("/viewer.js"), fetchText("/viewer.css")]);
    return blobOf(viewerHtml(viewOf(graph), { script, style }), "text/html");
  },
};

const PICTURES: MapExport[] = [
  { extension: "png", holds: "What is on screen", make: (_, map) => map.toPng() },
  {
    extension: "svg",
    holds: "The whole map, at any size",
    holdsInFocus: "The section in focus, at any size",
    make: async (_, map) => blobOf([await map.toSvg()], "image/svg+xml"),
  },
];

export const EXPORTS: MapExport[] = [
  ...PICTURES,
  {
    ...JSON_FILE,
    make: async (graph) => blobOf(graphJson(viewOf(graph)), "application/json"),
  },
  {
    ...CSV_FILE,
    async make(graph) {
      const { csv } = await import("../../../worker/model/exports/csv.ts");
      return blobOf(csv(viewOf(graph)), "text/csv");
    },
  },
  ...(OFFLINE ? [] : [HTML]),
];

/** A graph does not hold each link, so this is offered only where its crawl is at hand. */
export function linksExport(crawl: CrawlData): MapExport {
  return {
    ...LINKS_FILE,
    async make() {
      const { linksCsv } = await import("../../../worker/model/exports/links.ts");
      return blobOf(linksCsv(crawl), "text/csv");
    },
  };
}

/** A light graph is not all there, so its files come from the server. The HTML file would need all of it. */
export function serverExports(route: string): MapExport[] {
  const fetched = (format: string, offer: Omit<MapExport, "make">): MapExport => ({
    ...offer,
    make: async () => (await fetchOk(`${route}/graph?format=${format}`)).blob(),
  });
  return [...PICTURES, fetched("json", JSON_FILE), fetched("csv", CSV_FILE), fetched("links", LINKS_FILE)];
}

/** As in `example.com-2026-12-25.json`. */
export function fileName(graph: Pick<GraphHeader, "url" | "startedAt">, extension: string): string {
  const day = graph.startedAt.slice(0, "2026-12-25".length);
  return `${hostOf(graph.url)}-${day}.${extension}`.replace(/[^\w.-]/g, "-");
}
