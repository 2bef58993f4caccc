import type { CameraView } from "../../map/camera.ts";
import { SIZINGS } from "../../map/scene/encodings.ts";
import { router } from "../../services/router.svelte.ts";

export const PANELS = { summary: "Summary", findings: "Findings", page: "Page", changes: "Changes" };
export type Panel = keyof typeof PANELS;

type Name = Exclude<keyof ViewState, "change" | "visit" | "hrefOf" | "toggleTable">;
export type ViewChange = Partial<Record<Name, string>>;

/** The address leaves out a value that is its default. Every other name's default is the empty string. */
const DEFAULTS: ViewChange = { colour: "depth", size: "bytes", panel: "summary" };

export const NO_HIGHLIGHTS: ViewChange = { search: "", filter: "", finding: "", check: "", resource: "" };

/**
 * What the user is looking at. It is kept only in the address's fragment, so that a link shares it and the
 * back button restores it.
 */
export class ViewState {
  readonly #params = $derived(new URLSearchParams(router.fragment));
  /** Pages and resources are named by `Lookup.short`, and lists of them are joined by spaces. */
  readonly page = $derived(this.#get("page"));
  readonly focus = $derived(this.#get("focus"));
  readonly fold = $derived(this.#get("fold"));
  readonly resource = $derived(this.#get("resource"));
  readonly finding = $derived(this.#get("finding"));
  /** The category whose checks the summary lists, or `all`, and the rule among them whose pages are marked. */
  readonly grade = $derived(this.#get("grade"));
  readonly check = $derived(this.#get("check"));
  /** The id of the earlier job or scan to compare with. */
  readonly since = $derived(this.#get("since"));
  readonly search = $derived(this.#get("search"));
  readonly filter = $derived(this.#get("filter"));
  /** As `editionKeyOf` writes it. */
  readonly edition = $derived(this.#get("edition"));
  readonly colour = $derived(this.#get("colour"));
  readonly size = $derived(this.#oneOf(SIZINGS, "size"));
  readonly panel = $derived(this.#oneOf(PANELS, "panel"));
  readonly table = $derived(this.#get("table") !== "");
  readonly sort = $derived(this.#get("sort"));
  /** The camera, as `formatCamera` writes it. */
  readonly at = $derived(this.#get("at"));

  /** Changes the view without adding to the browser's history. */
  change(change: ViewChange): void {
    router.replace(this.hrefOf(change));
  }

  /** A change that the back button undoes. */
  visit(change: ViewChange): void {
    router.go(this.hrefOf(change));
  }

  toggleTable(): void {
    this.change({ table: this.table ? "" : "1" });
  }

  hrefOf(change: ViewChange): string {
    const params = new URLSearchParams(router.fragment);
    for (const [name, value] of Object.entries(change)) {
      if (value === (DEFAULTS[name as Name] ?? "")) params.delete(name);
      else params.set(name, value);
    }
    return router.withFragment(params.toString().replace(/%2F|%3A|%2C/g, decodeURIComponent));
  }

  #get(name: Name): string {
    return this.#params.get(name) ?? "";
  }

  #oneOf<Key extends string>(table: Record<Key, unknown>, name: Name): Key {
    const value = this.#get(name);
    return (Object.hasOwn(table, value) ? value : DEFAULTS[name]) as Key;
  }
}

export function formatCamera(view: CameraView | null): string {
  return view ? `${view.x},${view.y},${view.scale}` : "";
}

export function parseCamera(text: string): CameraView | null {
  const [x = Number.NaN, y = Number.NaN, scale = 0] = text.split(",").map(Number);
  return Number.isFinite(x + y + scale) && scale > 0 ? { x, y, scale } : null;
}
