import { fingerprint } from "../../../model/fingerprint.ts";
import { afterHost } from "../../../model/url/scope.ts";

/** Names the boxes that hold a page's header, menus and content. Deeper ones differ with the content itself. */
export const OUTER_BOXES = `(() => {
  const DEPTH = 4, BOXES = "div, main, header, footer, nav, aside, article, form";
  const namesIn = (parent, depth) => [...(parent.shadowRoot ?? parent).children]
    .filter((child) => child.matches(BOXES) || child.localName.includes("-"))
    .flatMap((box) => [box.localName + "." + (box.classList[0] ?? ""), ...(depth > 1 ? namesIn(box, depth - 1) : [])]);
  const sheets = [...document.styleSheets].map(({ href }) => href?.split("?")[0] ?? "");
  return [...new Set([...sheets, ...namesIn(document.body ?? document.documentElement, DEPTH)])].slice(0, 200);
})()`;

/**
 * A number that is equal for rendered pages that one template is likely to have made: they lie in the
 * same top folder, and have the same stylesheets and outer boxes.
 */
export function layoutOf(url: string, boxes: string[]): number {
  const path = afterHost(url).replace(/^[^#]*#!?/, "");
  const [, folder = ""] = /^\/([^/?]*)\/[^?]/.exec(path) ?? [];
  const names = [folder, ...boxes].map((name) => name.replace(/\d+/g, ""));
  return fingerprint([...new Set(names)].sort().join("\n"));
}
