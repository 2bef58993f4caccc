import type { CrawlData } from "../store/crawl-data.ts";
import type { Id } from "../store/entry.ts";
import { findTemplate, type Template, withoutTemplate } from "./template.ts";

/** The name of the artifact that holds a page's `StoredMarkdown`, as JSON. */
export const MARKDOWN = "markdown";

/** What one page gives by itself. Which of its blocks are the site's template is known only later. */
export interface StoredMarkdown {
  blocks: string[];
  isCut: boolean;
}

export interface PageMarkdown {
  markdown: string;
  isCut: boolean;
}

const CUT_NOTE = "*Truncated: the rest of this page was cut.*";
const SAMPLED_PAGES = 50;

const templates = new WeakMap<CrawlData, { nodeCount: number; template: Template }>();

/**
 * The main text of the page with this entry, without the site's template. There is none if the page failed,
 * or if the crawl's `content` option was not `markdown`.
 */
export function markdownOf(data: CrawlData, id: Id): PageMarkdown | undefined {
  const stored = storedAt(data, id);
  if (!stored) return undefined;
  const blocks = withoutTemplate(stored.blocks, templateOf(data));
  return { markdown: [...blocks, ...(stored.isCut ? [CUT_NOTE] : [])].join("\n\n"), isCut: stored.isCut };
}

function storedAt(data: CrawlData, id: Id): StoredMarkdown | undefined {
  const json = data.artifact(id, MARKDOWN);
  return json === undefined ? undefined : JSON.parse(json);
}

function templateOf(data: CrawlData): Template {
  const known = templates.get(data);
  if (known?.nodeCount === data.nodeCount) return known.template;
  const template = findTemplate(sampleOf(data));
  templates.set(data, { nodeCount: data.nodeCount, template });
  return template;
}

/**
 * The crawl's first pages, which are the same however far it goes on, so that a page's text is too.
 * Copies and variants count once, or their text would pass for the template.
 */
function* sampleOf(data: CrawlData): Generator<string[]> {
  const seen = new Set<string | number | undefined>();
  for (let id = 0, pages = 0; id < data.size && pages < SAMPLED_PAGES; id++) {
    const stored = storedAt(data, id);
    if (!stored) continue;
    const { title, heading, textHash } = data.content(id) ?? {};
    const [path] = data.entry(id).url.split("?");
    const name = [path, title, heading].join("\n");
    const isNew = !seen.has(textHash) && !seen.has(name);
    seen.add(textHash).add(name);
    if (!isNew) continue;
    pages++;
    yield stored.blocks;
  }
}
