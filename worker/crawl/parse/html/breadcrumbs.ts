import type { Attributes } from "../tags.ts";
import { afterClosing, type Nesting } from "./nesting.ts";
import { isContainer } from "./regions.ts";

/** Gathers the links of a page's first breadcrumb trail. */
export class BreadcrumbScan {
  readonly hrefs: string[] = [];
  #trail: Nesting | undefined;

  open(tag: string, attributes: Attributes): void {
    const href = tag === "a" ? attributes.get("href") : undefined;
    if (this.#trail?.tag === tag) this.#trail.depth++;
    else if (this.#trail && href !== undefined) this.hrefs.push(href);
    if (this.#trail || this.hrefs.length > 0 || !isContainer(tag)) return;
    const names = attributes.get("aria-label") ?? attributes.get("class") ?? "";
    if (/(^|\s)breadcrumbs?(\s|$)/i.test(names)) this.#trail = { tag, depth: 1 };
  }

  close(tag: string): void {
    if (this.#trail) this.#trail = afterClosing(this.#trail, tag);
  }
}
