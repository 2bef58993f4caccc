import { fingerprint } from "../../model/fingerprint.ts";
import { descendants, isElement, type PageElement, textOf } from "../../model/markup/elements.ts";
import type { MissedRequest, RenderedContent } from "../../model/store/entry.ts";
import { isMissing } from "../../model/url/anchors.ts";
import type { ParsedPage } from "../parse/html/html.ts";
import { EXECUTABLE } from "../parse/html/html-scan.ts";
import { readTree } from "../parse/html/tree.ts";
import { namesPage } from "./read-rendered.ts";

const SAMPLES = 2;
/** Past these, the oldest template is forgotten, and further fragments are not noted. */
const MOST_TEMPLATES = 5000;
const MOST_LINKED_PAGES = 20_000;

/** What rendering added to one page. */
interface Gain {
  matters: boolean;
  makesAnchors?: boolean;
  /** What it did not get, and other pages would ask for too. */
  missed?: MissedRequest[];
}

/** For `auto`: renders the first pages of each template, and the others only if those gained by it. */
export class Sampler {
  readonly #samples = new Map<number, Promise<Gain>[]>();
  /** By page: the fragments that links to it have named so far. */
  readonly #fragments = new Map<string, Set<string>>();

  /**
   * `render` gives the page as the browser showed it, or nothing if it could not.
   * Of a page that is not rendered, the result is what its samples tell.
   */
  async consider(
    template: number,
    url: string,
    page: ParsedPage,
    render: () => Promise<ParsedPage | undefined>,
  ): Promise<RenderedContent> {
    const samples = this.#samples.get(template) ?? [];
    this.#samples.set(template, samples);
    const [oldest = template] = this.#samples.keys();
    if (this.#samples.size > MOST_TEMPLATES) this.#samples.delete(oldest);
    if (samples.length < SAMPLES) {
      const gain = render().then((shown) => gainOf(url, page, shown));
      samples.push(gain);
      await gain;
      return {};
    }

    const gains = await Promise.all(samples);
    const makesAnchors = gains.some((gain) => gain.makesAnchors);
    if (gains.some(({ matters }) => matters) || (makesAnchors && this.#lacksAnchor(url, page))) {
      await render();
      return {};
    }
    // The samples might have gained by what they missed, and so might this page.
    const missed = gains.find((gain) => gain.missed)?.missed;
    // A link that is found later may name an anchor that only the scripts would have made.
    return { ...(makesAnchors && { moreAnchors: true }), ...(missed && { missed }) };
  }

  noteFragments({ links }: ParsedPage): void {
    for (const { url, fragment } of links) {
      if (!fragment || this.#fragments.size >= MOST_LINKED_PAGES) continue;
      this.#fragments.set(url, (this.#fragments.get(url) ?? new Set<string>()).add(fragment));
    }
  }

  #lacksAnchor(url: string, { content, links }: ParsedPage): boolean {
    const anchors = new Set(content.anchors);
    const own = links.filter((link) => link.url === url && link.fragment).map(({ fragment }) => fragment);
    return [...own, ...(this.#fragments.get(url) ?? [])].some((fragment) => isMissing(anchors, fragment));
  }
}

/** A sample that failed, or missed data of its own, shows nothing, so the others must be rendered to be sure. */
function gainOf(url: string, sent: ParsedPage, shown: ParsedPage | undefined): Gain {
  if (!shown?.content.rendered) return { matters: true };
  const { scripted, madeByScripts, missed } = shown.content;
  const anchors = new Set(sent.content.anchors);
  return {
    matters: Boolean(scripted || madeByScripts || missed?.some((request) => namesPage(request.url, url))),
    missed,
    makesAnchors: shown.content.anchors?.some((anchor) => !anchors.has(anchor)),
  };
}

const CONTAINER = /^(div|main|section|article|aside|nav|ul|ol|tbody|\w+-[\w-]+)$/;
const LONGEST_NOTICE = "Loading, please wait…".length;

/**
 * A number that is equal for pages whose scripts are likely to do the same: they have the same scripts,
 * and the same empty containers to fill. A page without scripts has none.
 */
export function templateOf(html: string): number | undefined {
  if (!/<script|onload/i.test(html)) return undefined;
  const { root, isCut } = readTree(html);
  const elements = descendants(root).filter(isElement);
  const scripts = elements.flatMap(scriptsOf);
  if (scripts.length === 0 && !isCut) return undefined;
  const containers = new Set(elements.filter(isEmptyContainer).map(nameOf));
  containers.delete("");
  return fingerprint([...scripts, ...containers].join("\n"));
}

function scriptsOf(element: PageElement): string[] {
  const { tag, attributes } = element;
  if (tag === "body" && attributes.has("onload")) return [attributes.get("onload") ?? ""];
  if (tag !== "script" || !EXECUTABLE.test(attributes.get("type") ?? "")) return [];
  // Pages name the same file from different depths, and with different versions.
  return [attributes.get("src")?.replace(/^(\.\.?\/)+|\?.*/g, "") ?? "", textOf(element).replace(/\d+/g, "")];
}

const isEmptyContainer = (element: PageElement): boolean =>
  CONTAINER.test(element.tag) &&
  !element.children.some(isElement) &&
  textOf(element).trim().length <= LONGEST_NOTICE;

const nameOf = ({ tag, attributes }: PageElement): string =>
  (attributes.get("id") ?? (tag.includes("-") ? tag : "")).replace(/\d+/g, "");
