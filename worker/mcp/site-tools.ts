import * as z from "zod";
import type { RenderMode } from "../crawl/options/options.ts";
import { assertSelector } from "../crawl/parse/select.ts";
import { HEALTH_PROFILES } from "../model/grades/profiles.ts";
import { SEVERITIES } from "../model/rules/finding.ts";
import { ask } from "./ask.ts";
import { crawlInputs, FOR_ALL_TOOLS, limit, SOURCE_INPUTS, siteUrl, verify } from "./inputs.ts";
import { AUDIT_OUTPUT, CHECK_OUTPUT, MAP_OUTPUT, PAGE_OUTPUT, SEARCH_OUTPUT } from "./outputs.ts";
import { type ToolTable, tool } from "./tool.ts";

const PROFILES = Object.keys(HEALTH_PROFILES) as (keyof typeof HEALTH_PROFILES)[];
const ONE_PAGE = { maxPages: 1, verify: "none", sitemap: false };
const OR_PATH =
  "Or a path under the working directory, such as . or ./dist: a Markdown file, a folder of them, or a built site";

const PAGE_INPUTS = {
  whole: z.boolean().optional().describe("Give all the page's text, with its menus, footers and comments"),
  selector: z
    .string()
    .trim()
    .max(1000)
    .optional()
    .describe("A CSS selector. Give only what it matches, whole"),
  render: z
    .union([z.boolean(), z.enum(["never", "auto", "always"])])
    .optional()
    .describe(
      "Run the page's scripts in a browser first. By default they run only if it is empty without them",
    ),
};

/** Models write `true` as readily as the crawl option's own word. */
function renderMode(render?: boolean | RenderMode): RenderMode | undefined {
  if (typeof render !== "boolean") return render;
  return render ? "always" : "never";
}

export const siteTools: ToolTable = (backend) => {
  const url = backend.fileUrlOf ? siteUrl.describe(`${siteUrl.description}. ${OR_PATH}`) : siteUrl;
  const common = { ...crawlInputs(backend.limits), ...SOURCE_INPUTS, limit };
  return [
    tool({
      name: "map_site",
      title: "Map a site",
      description:
        "Crawls a website and lists its sections and its pages, with their titles, nearest the start first. Use it to learn what a site holds. Its `crawl` serves search_site, read_page and audit_site without another crawl.",
      input: z.strictObject({
        url,
        section: z.string().max(500).optional().describe("List only the pages in the section of this name"),
        ...common,
      }),
      output: MAP_OUTPUT,
      run: ({ section, ...asked }, call) =>
        ask(backend, { kind: "pages", section }, { ...asked, ...FOR_ALL_TOOLS }, call),
    }),
    tool({
      name: "check_links",
      title: "Check a site's links",
      description:
        "Crawls a website and lists its broken links, missing images and anchors, and redirects, errors first. Each comes with the pages and lines that hold it. Links to other sites are checked too.",
      input: z.strictObject({
        url,
        severity: z.enum(SEVERITIES).optional().describe("List only the findings of this severity"),
        verify: verify.default("all"),
        ...common,
      }),
      output: CHECK_OUTPUT,
      run: ({ severity, ...asked }, call) => ask(backend, { kind: "findings", severity }, asked, call),
    }),
    tool({
      name: "read_page",
      title: "Read a page",
      description:
        "Gives one web page's main text as Markdown, without menus and footers, or the text of a PDF, a Markdown file or a text file such as llms.txt. A long text comes in parts. If something is missing, try `whole`, `selector` or `render`, which fetch the page anew. For the main text of a page that was crawled already, pass its `crawl`, which needs no request.",
      input: z.strictObject({
        url: z.string().describe("The page's address"),
        ...PAGE_INPUTS,
        ...SOURCE_INPUTS,
      }),
      output: PAGE_OUTPUT,
      async run({ whole, selector, render, crawl, ...asked }, call) {
        if (selector) await assertSelector(selector);
        const hasExtent = Boolean(whole || selector);
        const options = { ...ONE_PAGE, content: hasExtent ? "none" : "markdown", render: renderMode(render) };
        // A crawl keeps only the main text of each page, as it was read then.
        const kept = hasExtent || (options.render ?? "never") !== "never" ? undefined : crawl;
        const topic = { kind: "text", whole: whole || undefined, selector: selector || undefined } as const;
        return ask(backend, topic, { ...asked, ...options, crawl: kept }, call);
      },
    }),
    tool({
      name: "search_site",
      title: "Search a site's text",
      description:
        "Finds the pages of a website whose main text or title best matches a query, best first, with snippets. One or two words must all be there; a longer query or a question also finds pages that lack some. Case and accents are ignored. It crawls the site only if no recent crawl is kept; pass `crawl` to choose one.",
      input: z.strictObject({
        url,
        query: z
          .string()
          .trim()
          .min(1)
          .max(200)
          .describe("A question, words or parts of words, in the site's language. There are no operators"),
        ...common,
      }),
      output: SEARCH_OUTPUT,
      run: ({ query, ...asked }, call) =>
        ask(backend, { kind: "search", query }, { ...asked, ...FOR_ALL_TOOLS }, call),
    }),
    tool({
      name: "audit_site",
      title: "Audit a site",
      description:
        "Crawls a website and grades its links, accessibility, discoverability (SEO), performance and freshness from 0 to 100. It lists the rules that fail, costliest first, with advice and example pages.",
      input: z.strictObject({
        url,
        profile: z
          .enum(PROFILES)
          .default("default")
          .describe("The kind of site, which sets weights and thresholds"),
        ...common,
      }),
      output: AUDIT_OUTPUT,
      run: ({ profile, ...asked }, call) =>
        ask(backend, { kind: "grades", profile }, { ...asked, ...FOR_ALL_TOOLS }, call),
    }),
  ];
};
