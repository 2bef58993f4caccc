// The graph's one schema: OpenAPI shows it, and a saved graph is read by it. The compiler holds it to the
// interfaces in graph.ts, which are written out so that the library's users need no types of zod's.

import * as z from "zod";
import { THUMBNAIL_PREFIX } from "../content/thumbnail.ts";
import { SEVERITIES } from "../rules/finding.ts";
import { STOPS } from "../store/crawl-data.ts";
import type { PageRole } from "../store/pages/roles.ts";
import { parseUrl } from "../url/parse-url.ts";
import type { Graph, GraphNode, ResourceKind, Why } from "./graph.ts";

const text = z.string("must be text");
const count = z.int("must be a whole number").min(0, "must be a whole number");
const amount = z.number("must be a number").min(0, "must be a number");
const mark = z.literal(true, "must be true").optional();
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item, "must be a list");
const objectOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape, "must be an object");
const oneOf = <const Words extends readonly string[]>(words: Words) =>
  z.enum(words, `must be one of ${words.join(", ")}`);

/** A word of which a later release may have more, so that any text is read. */
const openWord = <Word extends string>(description: string) =>
  text.describe(description) as z.ZodType as z.ZodType<Word>;

export const stopSchema = oneOf(STOPS);
const answer = {
  status: count.nullable(),
  verdict: oneOf(["ok", "broken", "unverified", "unchecked"]),
  bytes: amount.nullable().describe("The decoded body"),
};

const steps = listOf(z.union([count, text], "must be an id or a name"));

export const nodeSchema = objectOf({
  id: count,
  url: text.refine((url) => /^https?:$/.test(parseUrl(url)?.protocol ?? ""), "must be a web address"),
  title: text,
  depth: count.nullable().describe("The fewest clicks from the start; null if none leads here"),
  parent: count.nullable().describe("A page one click nearer"),
  ...answer,
  ms: amount.nullable(),
  aliases: listOf(text).describe("URLs that redirect here"),
  resources: listOf(count).describe("Indexes into graph.resources"),
  truncated: mark,
  needsScripts: mark.describe("It is empty until its scripts run"),
  rendered: mark.describe("Its scripts were run"),
  missed: listOf(objectOf({ url: text, why: text }))
    .optional()
    .describe(
      "What they asked for and did not get. With needsScripts, the first is why the page was not read",
    ),
  madeByScripts: mark.describe(
    "They gave it a link, much of its text, its title, its canonical link or a noindex",
  ),
  axe: mark.describe("axe-core ran on it"),
  up: count.optional().describe("The parent that the page declares"),
  trail: steps.optional().describe("Where its breadcrumbs put it"),
  menu: steps.optional().describe("Where a menu puts it, and last the menu's word for it"),
  section: listOf(text).optional().describe("The sections that it lies in, from the top"),
  anchors: listOf(text).optional().describe("Its fragments that other pages link to"),
  fields: z.record(text, listOf(text), "must be an object").optional().describe("What the field option took"),
  markdown: text.optional().describe("Its main text, with content=markdown. A copy has none"),
  thumbnail: text
    .startsWith(THUMBNAIL_PREFIX, "must be a WebP image in a data: URL")
    .optional()
    .describe("Its screenshot, with the thumbnails option"),
  cut: listOf(text).optional().describe("Which of fields.NAME and markdown were cut at a limit"),
  description: text.optional(),
  h1: text.optional().describe("The text of its first h1"),
  lang: text.optional(),
  canonical: text.optional(),
  lastmod: text.optional().describe("The day of its last change"),
  words: count.optional().describe("The length of its main text"),
  textHash: text.optional().describe("Changes when its main text does"),
  textVersion: count
    .optional()
    .describe("The earliest version of the rules for main text that gives this hash"),
  segmented: mark.describe("Its words were counted in a script that has no spaces"),
  noindex: mark.describe("It asks not to be indexed"),
  password: mark.describe("It has a password field"),
  indexable: z.boolean("must be true or false").optional().describe("A search engine would index it"),
  copyOf: count.optional().describe("The page that it is a copy of"),
  rank: amount.optional().describe("Its PageRank within the site; the mean is 1"),
  role: openWord<PageRole>("content, listing, archive, tool, hidden, service or embed").optional(),
  edition: text.optional().describe("Its language and version. Absent in the start page's own edition"),
  twinOf: count.optional().describe("The first of the pages that are this document in some edition"),
}).meta({ id: "Node" }) satisfies z.ZodType<GraphNode>;

export const edgeSchema = objectOf({ source: count, target: count });

export const resourceSchema = objectOf({
  url: text,
  kind: openWord<ResourceKind>(
    "image, script, stylesheet, font, video, audio, file, external, other or page",
  ),
  ...answer,
  why: openWord<Why>("Why it is unchecked").optional(),
  redirectsTo: text.optional(),
}).meta({ id: "Resource" });

export const findingSchema = objectOf({
  kind: text.describe("The id of its rule"),
  severity: oneOf(SEVERITIES),
  url: text,
  message: text,
  word: text.optional().describe("A misspelt word. `url` is then the first page that has it"),
  fix: text.optional().describe("The address to link to instead, or the word to write instead"),
  suggestions: listOf(text).optional().describe("Up to three addresses that the link may mean, best first"),
  urls: listOf(text).optional().describe("The URLs that it stands for, if it is one hint for many"),
  inTools: mark.describe("Only the site's tool pages lead here"),
  from: listOf(
    objectOf({
      url: text,
      line: count,
      text,
      href: text.optional().describe("The link as it is written"),
      selector: text.optional().describe("In place of a line, in rendered markup"),
      sourceFile: text.optional().describe("With --sources, the Markdown file that wrote the link"),
      sourceLine: count.optional(),
      sourceHref: text.optional().describe("The link as it is written in that file"),
    }),
  ).describe("The links to the URL, or the places in its page"),
}).meta({ id: "Finding" });

const editionSchema = objectOf({
  id: text.describe("As in a node's edition. It is empty for the start page's own"),
  name: text.describe("As the site's switchers name it"),
  label: text.describe("The part of the name that sets it apart from its parent"),
  parent: text.optional().describe("The id of the edition that it branches from"),
  language: text.optional(),
  version: text.optional(),
  url: text.describe("Its front page"),
  home: count.optional().describe("That page's node, unless the crawl left the edition out"),
  pages: count,
  folders: z.record(text, text).optional().describe("What its front page's menu calls each folder"),
});

export const headerSchema = objectOf({
  version: count,
  url: text,
  startedAt: text,
  ms: amount,
  stop: stopSchema,
  pending: count,
  scope: objectOf({
    mode: oneOf(["prefix", "host", "domain"]),
    host: text,
    prefix: text,
    only: listOf(text).optional(),
  }).nullable(),
  options: z.record(text, z.unknown(), "must be an object"),
  rules: listOf(text).optional().describe("The rules whose findings it holds"),
  gradeVersion: count.optional().describe("The version of the grading by which they judged"),
  unreadSitemaps: listOf(text).optional().describe("Sitemaps that failed"),
  editions: listOf(editionSchema).optional().describe("The site's languages and versions"),
  notes: listOf(text).optional().describe("What had to be left unchecked"),
  resources: listOf(resourceSchema),
  findings: listOf(findingSchema),
});

export const graphSchema = objectOf({
  directed: z.literal(true),
  multigraph: z.literal(false),
  graph: headerSchema,
  nodes: listOf(nodeSchema),
  edges: listOf(edgeSchema),
}).meta({ id: "Graph" }) satisfies z.ZodType<Graph>;
