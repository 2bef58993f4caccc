import { THUMBNAIL, THUMBNAIL_SIZE } from "../../model/content/thumbnail.ts";
import { fingerprint } from "../../model/fingerprint.ts";
import { tally } from "../../model/lists.ts";
import { startTagOf } from "../../model/markup/start-tag.ts";
import { selectRules } from "../../model/rules/table.ts";
import type { LinkKind, RenderedContent } from "../../model/store/entry.ts";
import { type AxeViolation, MOST_PLACES } from "../../model/store/facts.ts";
import { afterHost, hostOf, withoutQuery } from "../../model/url/scope.ts";
import type { Options } from "../options/options.ts";
import type { FoundLink } from "../parse/found-links.ts";
import type { ParsedPage } from "../parse/html/html.ts";
import type { Part } from "../parse/parsed-body.ts";
import { type BrowserTab, VIEWPORT } from "./browser/tab.ts";
import type { FetchedPage } from "./fetched-page.ts";
import type { LoadedFile } from "./page/traffic.ts";

/** A page that has settled, and is still open in its tab. It may have been scrolled. */
interface LivePage {
  tab: BrowserTab;
  /** What the server sent, and its parse. */
  fetched: FetchedPage;
  /** The parse of the rendered markup. */
  page: ParsedPage;
  /** All that the page and its scripts asked for. */
  loaded: LoadedFile[];
}

/** Learns something that only a browser can tell. If the browser fails it, the page is kept without its result. */
export type TabStep = (live: LivePage) => Promise<Part<RenderedContent>>;

/** The steps that a crawl's options ask for. */
export function stepsFor({ rules, axe = "sample", thumbnails }: Options): TabStep[] {
  const steps: TabStep[] = [scriptEffects];
  if (thumbnails) steps.push(thumbnail);
  if (axe !== "never" && selectRules(rules).some(({ needs }) => needs === "axe")) steps.push(axeStep(axe));
  return steps;
}

/** Images and fonts are not fetched for every rendered page, so they are weighed by its links. */
const WEIGHED: ReadonlySet<LinkKind> = new Set(["script", "stylesheet", "other"]);
const TELLING_GROWTH = 1.5;

/** Notes what a page's scripts loaded, what the server had said where they changed it, and whether it needed them. */
async function scriptEffects(live: LivePage): ReturnType<TabStep> {
  const files = live.loaded.filter(({ kind, status = Infinity }) => WEIGHED.has(kind) && status < 300);
  const content: RenderedContent = { loadedBytes: files.reduce((sum, { bytes = 0 }) => sum + bytes, 0) };
  for (const field of ["title", "canonical", "noindex"] as const) {
    const sent = live.fetched.page.content[field] ?? "";
    if (sent !== (live.page.content[field] ?? "")) content.sent = { ...content.sent, [field]: sent };
  }
  if (content.sent || hasGained(live)) content.madeByScripts = true;
  return { content };
}

/** A link whose query was rewritten, as for tracking, is no gain. */
function hasGained({ fetched: { url: own, page: sent }, page }: LivePage): boolean {
  const targets = new Set(sent.links.map(({ url }) => withoutQuery(url)));
  const isNew = ({ kind, url }: FoundLink): boolean =>
    kind === "page" && !targets.has(withoutQuery(url)) && url !== own;
  const hasGrown = (page.content.textLength ?? 0) > TELLING_GROWTH * (sent.content.textLength ?? 0);
  return hasGrown || page.links.some(isNew);
}

/** Shows the top of a settled page, with whatever fades or slides in at its end. */
const AT_REST = `(() => {
  scrollTo({ left: 0, top: 0, behavior: "instant" });
  return new Promise(requestAnimationFrame).then(() => {
    for (const animation of document.getAnimations()) {
      // One that never ends cannot be finished.
      try { animation.finish(); } catch {}
    }
  });
})()`;

const SCREENSHOT = {
  format: "webp",
  quality: 70,
  clip: { x: 0, y: 0, ...VIEWPORT, scale: THUMBNAIL_SIZE.width / VIEWPORT.width },
} as const;

/** Keeps a picture of what a visitor sees first. */
async function thumbnail({ tab }: LivePage): ReturnType<TabStep> {
  await tab.evaluate(AT_REST, await tab.isolatedWorld());
  const { data } = await tab.send("Page.captureScreenshot", SCREENSHOT);
  return { artifacts: { [THUMBNAIL]: data } };
}

const PAGES_PER_TEMPLATE = 3;
const MOST_SAMPLES = 200;

/** Frames are pages of their own, and preloading would fetch stylesheets and media again. */
const RUN_AXE = `axe.run({ iframes: false, preload: false, elementRef: true, resultTypes: ["violations"] })
  .then(({ violations }) => violations.map(({ id, help, tags, nodes }) => ({
    id, help, isAdvice: tags.includes("best-practice"), count: nodes.length,
    nodes: nodes.slice(0, ${MOST_PLACES}).map(({ element, target, any }) => {
      const { contrastRatio, fgColor, bgColor } = any[0]?.data ?? {};
      return {
        name: element.localName,
        attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value.slice(0, 200)])),
        selector: target.flat().join(" >>> ").slice(0, 500),
        note: fgColor && contrastRatio + ":1, " + fgColor + " on " + bgColor,
      };
    }),
  })))`;

/** What `RUN_AXE` gives for each rule that failed. */
interface AxeResult extends Omit<AxeViolation, "elements"> {
  nodes: { name: string; attributes: Record<string, string>; selector: string; note?: string }[];
}

/** Runs axe-core on every page, or on the first few of each template, since it takes a second or more. */
function axeStep(pages: "sample" | "always"): TabStep {
  const samples = new Map<number, number>();
  let sampled = 0;

  async function isSample({ tab, fetched }: LivePage, world: number): Promise<boolean> {
    const layout = layoutOf(fetched.url, await tab.evaluate<string[]>(OUTER_BOXES, world));
    return sampled < MOST_SAMPLES && tally(samples, layout) <= PAGES_PER_TEMPLATE && ++sampled > 0;
  }

  return async (live) => {
    if (!looksAsMeant(live)) return {};
    const { tab } = live;
    const world = await tab.isolatedWorld();
    if (pages === "sample" && !(await isSample(live, world))) return {};
    const { default: source } = await import("axe-core/axe.min.js");
    await tab.evaluate(`${source};\n${AT_REST}`, world);
    return { content: { axe: (await tab.evaluate<AxeResult[]>(RUN_AXE, world)).map(violationOf) } };
  };
}

/** A page that is empty, unfinished or without one of its stylesheets would pass or fail by chance. */
function looksAsMeant({ fetched, page, loaded }: LivePage): boolean {
  const lacksStyles = loaded.some(
    ({ url, kind, status }) => kind === "stylesheet" && !status && hostOf(url) === hostOf(fetched.url),
  );
  return !lacksStyles && !page.content.scripted && !fetched.answer.truncated;
}

function violationOf({ nodes, ...violation }: AxeResult): AxeViolation {
  const elements = nodes.map(({ name, attributes, ...place }) => ({
    tag: startTagOf(name, (attribute) => attributes[attribute]),
    ...place,
  }));
  return { ...violation, elements };
}

/** Names the boxes that hold a page's header, menus and content. Deeper ones differ with the content itself. */
const OUTER_BOXES = `(() => {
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
function layoutOf(url: string, boxes: string[]): number {
  const path = afterHost(url).replace(/^[^#]*#!?/, "");
  const [, folder = ""] = /^\/([^/?]*)\/[^?]/.exec(path) ?? [];
  const names = [folder, ...boxes].map((name) => name.replace(/\d+/g, ""));
  return fingerprint([...new Set(names)].sort().join("\n"));
}
