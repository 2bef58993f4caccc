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

async function fetchText(path: string): Promise<string> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.text();
}

const HTML: MapExport = {
  extension: "html",
  holds: "This app and the graph, to use offline",
  async make(graph) {
    const [script, style] = await Promise.all([fetchText("/viewer.js"), fetchText("/viewer.css")]);
    return blobOf(viewerHtml(viewOf(graph), { script, style }), "text/html");
  },
};

export const EXPORTS: MapExport[] = [
  { extension: "png", holds: "What is on screen", make: (_, map) => map.toPng() },
  {
    extension: "svg",
    holds: "The whole map, at any size",
    holdsInFocus: "The section in focus, at any size",
    make: async (_, map) => blobOf([await map.toSvg()], "image/svg+xml"),
  },
  {
    extension: "json",
    holds: "The graph, to open or compare later",
    make: async (graph) => blobOf(graphJson(viewOf(graph)), "application/json"),
  },
  {
    extension: "csv",
    holds: "A row for each page",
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
    extension: "links.csv",
    label: "links",
    holds: "A row for each link",
    async make() {
      const { linksCsv } = await import("../../../worker/model/exports/links.ts");
      return blobOf(linksCsv(crawl), "text/csv");
    },
  };
}

/** As in `example.com-2026-12-25.json`. */
export function fileName(graph: Pick<GraphHeader, "url" | "startedAt">, extension: string): string {
  const day = graph.startedAt.slice(0, "2026-12-25".length);
  return `${hostOf(graph.url)}-${day}.${extension}`.replace(/[^\w.-]/g, "-");
}
