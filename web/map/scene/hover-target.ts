import type { Mark } from "./scene.ts";

/** What the pointer is on. Only a `page` is a node of the graph. */
export type HoverTarget =
  | { kind: "page"; id: number; url: string; label: string }
  | { kind: "unvisited" | "removed"; url: string; label: string }
  | { kind: "group"; pages: number[]; label: string };

export function hoverTargetOf(mark: Mark): HoverTarget {
  const { id, key: url, label, shape } = mark;
  if (id !== null) return { kind: "page", id, url, label };
  if (shape !== "junction") return { kind: shape === "dashed-ring" ? "removed" : "unvisited", url, label };
  const idsIn = ({ id, children }: Mark): number[] => [
    ...(id === null ? [] : [id]),
    ...children.flatMap(idsIn),
  ];
  return { kind: "group", pages: idsIn(mark), label };
}
