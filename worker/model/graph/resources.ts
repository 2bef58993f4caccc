import { type AssetKind, type Entry, isAsset, type Outcome } from "../store/entry.ts";
import { isPageType } from "../store/page-types.ts";
import { isOnSite, type Scope } from "../url/scope.ts";
import type { Resource, ResourceKind } from "./graph.ts";

const LOADED = new Set<ResourceKind>(["image", "script", "stylesheet", "font", "video", "audio"]);

export const isLoaded = (kind: ResourceKind): boolean => LOADED.has(kind);

/** What a resource adds to the weight of a page that names it. One that is only linked to adds nothing. */
export function loadedBytes(resource: Resource | undefined): number {
  return resource && isLoaded(resource.kind) ? (resource.bytes ?? 0) : 0;
}

/** Whether it adds to a page's weight by an amount that is not known. */
export function isUnweighed(resource: Resource | undefined): boolean {
  return resource?.bytes === null && isLoaded(resource.kind) && resource.verdict !== "broken";
}

/** Whether a link to it leads on to a page of the site that the crawl has no node for. */
export function leadsOn(resource: Resource | undefined): boolean {
  return resource?.kind === "page" && resource.verdict !== "broken";
}

/** Whether a URL is a page that the map draws as not visited. One that acts, or lies in a trap or another edition, is none. */
export function isUnvisited({ kind, verdict, why }: Resource): boolean {
  return (
    kind === "page" && verdict === "unchecked" && why !== "action" && why !== "trap" && why !== "edition"
  );
}

const BY_TYPE: [AssetKind, RegExp][] = [
  ["image", /^image\//],
  ["stylesheet", /^text\/css$/],
  ["script", /(java|ecma)script$/],
  ["font", /font/],
  ["video", /^video\//],
  ["audio", /^audio\//],
];

const BY_EXTENSION: [AssetKind, RegExp][] = [
  ["image", /\.(png|jpe?g|gif|webp|avif|svg|ico|bmp)$/i],
  ["font", /\.(woff2?|ttf|otf|eot)$/i],
  ["video", /\.(mp4|webm|mov|m4v|ogv)$/i],
  ["audio", /\.(mp3|ogg|wav|m4a|flac|opus)$/i],
  ["file", /\.(pdf|zip|gz|bz2|xz|tgz|iso|dmg|exe|epub|docx?|xlsx?|pptx?|csv|txt)$/i],
];

/** A guess, for a URL that has not answered. */
export function kindByName(url: string): AssetKind | undefined {
  const [path = ""] = url.split(/[?#]/, 1);
  return BY_EXTENSION.find(([, extension]) => extension.test(path))?.[0];
}

/** How a page uses the URL comes first, then where it ends up, then what it turned out to be. */
export function resourceKind(
  entry: Entry,
  finalUrl: string,
  outcome: Outcome,
  scope: Scope | null,
): ResourceKind {
  if (isAsset(entry.kind)) return entry.kind;
  if (!isOnSite(scope, finalUrl)) return "external";
  const answered = outcome.kind === "response" && outcome.status < 300;
  if (!answered) return kindByName(entry.url) ?? (entry.kind === "other" ? "other" : "page");
  if (entry.kind === "other") return "other";
  if (isPageType(outcome.type)) return "page";
  return BY_TYPE.find(([, type]) => type.test(outcome.type))?.[0] ?? "file";
}
