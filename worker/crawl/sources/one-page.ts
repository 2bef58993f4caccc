import { ASKED_TEXT, type AskedText, type PageExtent } from "../../model/content/asked-text.ts";
import { isInside, type PageElement } from "../../model/markup/elements.ts";
import type { Store } from "../../model/store/crawl-data.ts";
import type { CrawlEvent } from "../../model/store/events.ts";
import { isPageType } from "../../model/store/page-types.ts";
import { counted } from "../../model/text.ts";
import type { Analyser, PageSource } from "../analyse/analyser.ts";
import { isFileType, readFile } from "../files/read-file.ts";
import { CommitBuilder } from "../frontier/commit-builder.ts";
import { crawlPolicyOf } from "../frontier/crawl.ts";
import { record } from "../frontier/record.ts";
import type { Answer, Client } from "../http/client.ts";
import type { Target } from "../options/target.ts";
import type { ParsedPage } from "../parse/html/html.ts";
import { select } from "../parse/select.ts";
import type { Session } from "../visit/session.ts";
import type { VisitPolicy } from "../visit/visit.ts";
import { chooseScope } from "./choose-scope.ts";
import { assertNoLoginWall } from "./login-wall.ts";
import { assertReached, begin, startOf, withoutTls, withRoute } from "./open.ts";
import { type Source, siteSource, withTarget } from "./source.ts";

/** The whole site, unless an extent is given. Then it is the text at the target alone, be that a page or a file. */
export function sourceAt(target: Target, extent?: PageExtent): Source {
  if (!extent) return siteSource(target);
  const analysers = extent.whole || extent.selector ? [extentAnalyser(extent)] : [];
  return {
    prepare: (setup) => withTarget(target, { ...setup, analysers }),
    open: (store, session) => openPage(store, session, withRoute(target, session)),
  };
}

async function openPage(store: Store, session: Session, target: Target): Promise<CrawlEvent[]> {
  const { options, limits } = session;
  let answer: Answer | undefined;
  const keepingFiles =
    (client: Client): Client =>
    async (request) => {
      const keep = (type: string): number => (isFileType(type) ? limits.bodyBytes : request.keep(type));
      const reply = await client({ ...request, keep });
      if (reply.kind === "response") answer = reply;
      return reply;
    };
  const policy: VisitPolicy = {
    purpose: () => "page",
    renders: () => true,
    stopAt: () => undefined,
    obeysRobots: () => options.robots,
  };
  let trail = await session.visit(target.url, { ...policy, wrap: keepingFiles });
  const url = withoutTls(target, trail, options) ?? target.url;
  if (url !== target.url) trail = await session.visit(url, { ...policy, wrap: keepingFiles });
  await assertReached(session, trail);
  await assertNoLoginWall(session, url, trail, policy);
  const page = answer && !isPageType(answer.type) ? await fileAsPage(answer, session) : trail.page;

  const start = { ...startOf(session, url), scope: chooseScope("host", url, trail.url, []) };
  const builder = new CommitBuilder(store);
  const first = Object.assign(builder.enqueue(builder.add(url, "page"), "pages"), { depth: 0 });
  return begin(
    store,
    start,
    record(store, crawlPolicyOf(start, session), first, { ...trail, page }, builder),
  );
}

/** A file that cannot be read is a result too. It is kept, so that asking again costs a server nothing. */
async function fileAsPage(answer: Answer, session: Session): Promise<ParsedPage> {
  const text = await readFile(answer, session);
  const title = "title" in text ? text.title : "";
  return { content: { title }, links: [], artifacts: { [ASKED_TEXT]: JSON.stringify(text) } };
}

function extentAnalyser(extent: PageExtent): Analyser {
  return {
    id: ASKED_TEXT,
    stored: "artifact",
    run: async (page) => JSON.stringify(await textIn(page, extent)),
  };
}

async function textIn({ tree, url }: PageSource, { selector }: PageExtent): Promise<AskedText> {
  const parts = selector ? outermost(await select(tree().root, selector)) : [tree().root];
  if (parts.length === 0)
    return {
      unreadable: "The selector matches nothing on this page. Try `whole`, or `render` if scripts make it.",
    };
  const { pageBlocks } = await import("../analyse/markdown/page-blocks.ts");
  const { blocks, isCut } = pageBlocks(tree(), url, parts);
  return {
    subject: selector ? `What the selector matches, in ${counted(parts.length, "place")},` : "The whole page",
    text: blocks.join("\n\n"),
    isCut,
  };
}

function outermost(elements: PageElement[]): PageElement[] {
  const all = new Set(elements);
  return elements.filter((element) => !isInside(element, (outer) => all.has(outer)));
}
