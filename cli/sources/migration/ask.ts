// A page that no link leads to may still be there, so a site is asked before one is called gone.

import { askAgain, PROBE, witnessPolicy } from "../../../worker/crawl/outage/ask-again.ts";
import { Session, type Setup } from "../../../worker/crawl/visit/session.ts";
import type { Trail, VisitPolicy } from "../../../worker/crawl/visit/visit.ts";
import type { AddressAnswer } from "../../../worker/model/changes/old-addresses.ts";
import type { Content } from "../../../worker/model/store/entry.ts";
import { isSamePage } from "../../../worker/model/store/pages/likeness.ts";
import { statusOf, verdictOf } from "../../../worker/model/store/verdict.ts";
import { counted } from "../../../worker/model/text.ts";
import { isInScope, isOnSite } from "../../../worker/model/url/scope.ts";
import { saysNotFound } from "../../../worker/model/vocabulary/not-found.ts";
import { showProgress } from "../../io/terminal.ts";
import type { Site } from "./site.ts";

/** What a site answers for some of its own URLs. No redirect is followed off the site. */
export async function ask(
  { graph: { graph }, setup, folder }: Site,
  urls: string[],
): Promise<AddressAnswer[]> {
  const { scope } = graph;
  if (!setup || !scope || urls[0] === undefined || graph.stop === "outage") return [];
  const isOwn = (url: string): boolean => (folder ? isInScope(scope, url) : isOnSite(scope, url));
  const session = sessionFor(setup, graph.options.render);
  const witness = witnessPolicy(scope, session);
  const policy: VisitPolicy = {
    ...witness,
    stopAt: (url) => (isOwn(url) ? witness.stopAt(url) : { kind: "skipped", why: "scope" }),
    wrap: undefined,
  };

  const probe = new URL(`${scope.prefix}/${PROBE}`, urls[0]).href;
  const links = [probe, ...urls].filter(isOwn).map((url) => ({ url }));
  let answered = 0;
  const asked = await askAgain({ session, policyOf: () => policy }, links, ({ url }, trail) => {
    showProgress(`${counted(++answered, "old address", "old addresses")} asked for`);
    return [{ answer: answerOf(url, trail), content: trail.page?.content }];
  });
  showProgress("");

  const errorPage = asked.find(({ answer }) => answer.url === probe && answer.verdict === "ok")?.content;
  const isErrorPage = (content: Content): boolean =>
    [content.title, content.heading, content.notFound].some(saysNotFound) ||
    (errorPage !== undefined && isSamePage(content, errorPage));
  const answers = new Map(
    asked.map(({ answer, content }) => [
      answer.url,
      { ...answer, isErrorPage: content && isErrorPage(content) },
    ]),
  );
  return urls
    .filter(isOwn)
    .map((url) => answers.get(url) ?? { url, hops: [], status: null, verdict: "unchecked" });
}

/** Pages are read as the crawl read them, or the two could not be compared. */
function sessionFor(setup: Setup, render: unknown): Session {
  const session = new Session(setup);
  session.scripts.mode = render === "auto" ? "auto" : (session.scripts.mode ?? "never");
  return session;
}

function answerOf(url: string, { redirects, ending, page }: Trail): AddressAnswer {
  const hops = redirects.map(({ redirect }) => redirect.to);
  if (ending.kind === "halted" || ending.kind === "known")
    return { url, hops: [], status: null, verdict: "unchecked" };
  const { title = "", words, textHash, password, scripted } = page?.content ?? {};
  return {
    url,
    hops,
    status: statusOf(ending),
    verdict: verdictOf(ending),
    why: ending.kind === "skipped" ? ending.why : undefined,
    needsScripts: scripted,
    page: page && { title, words, password, textHash: textHash?.toString(36) },
  };
}
