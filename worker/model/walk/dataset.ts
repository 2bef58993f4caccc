import type { FieldName } from "./fields.ts";
import type { Sort } from "./summary.ts";

/** The Worker holds an upload in memory, twice over while it reads it. */
export const LARGEST_UPLOAD_MEGABYTES = 32;

/** A log that was uploaded. */
export interface Dataset {
  id: string;
  name: string;
  /** As it was typed: a host, perhaps with a scheme. */
  host: string | null;
  description: string | null;
  /** The number of hits, under the name that the API gives it. */
  samples: number;
  errors: number;
  /** The timestamps of its first and last hits. */
  from: string;
  to: string;
  createdAt: string;
}

/** A log's path as an address on its dataset's host. */
export function urlIn(host: string, path: string): string {
  return `${host.includes("://") ? "" : "https://"}${host}/${path.replace(/^\//, "")}`;
}

/** How a walk's hits are filtered, grouped and sorted. */
export interface WalkView {
  where: string[];
  groupBy: FieldName;
  sort?: Sort;
}

/** A saved view belongs to no one walk, so that it can be applied to any of them. */
export interface SavedView extends WalkView {
  id: string;
  name: string;
}
