import type { PageElement } from "../../markup/elements.ts";
import { keyword } from "../../markup/elements.ts";
import { markupRule } from "../observations.ts";

const LEAST_ZOOM = 2;

export const zoom = markupRule({
  id: "zoom",
  category: "accessibility",
  label: "Viewport that forbids zooming",
  title: "Pages that forbid zooming",
  advice: "Remove user-scalable=no, and any maximum-scale below 2, from the viewport.",
  points: 10,
  inspect: ({ elements }) => elements.filter(forbidsZoom),
});

function forbidsZoom(element: PageElement): boolean {
  if (element.tag !== "meta" || keyword(element, "name") !== "viewport") return false;
  const content = keyword(element, "content");
  const scale = /maximum-scale\s*=\s*([\d.]+)/.exec(content)?.[1];
  return /user-scalable\s*=\s*(no|0)(?![\w.])/.test(content) || Number(scale) < LEAST_ZOOM;
}
