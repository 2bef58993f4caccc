// What is missing, though its address answers 200.

import type { CrawlData } from "../../store/crawl-data.ts";
import type { Content, Entry, EntryKind } from "../../store/entry.ts";
import { isPageType, isRepositoryMarkdown } from "../../store/page-types.ts";
import { hasSameText } from "../../store/pages/indexing.ts";
import { verdictOf } from "../../store/verdict.ts";
import { percentDecoded } from "../../url/parse-url.ts";
import { parametersOf } from "../../url/query.ts";
import { afterHost, hostOf, withoutQuery } from "../../url/scope.ts";
import { ADDRESS_WORDS } from "../../vocabulary/addresses.ts";
import { saysNotFound } from "../../vocabulary/not-found.ts";
import { IDLE_PARAMETER } from "../../vocabulary/parameters.ts";
import { type CrawledUrl, diminishing, type RuleContext, type RuleSpec } from "../rule.ts";

const ANSWERS_EVERYTHING =
  "The site answers 200 for pages that do not exist, so dead links to it can go unnoticed";

/** The crawl asks for one page that cannot exist, the probe. If that gets a 200, so may any dead link. */
export const soft404: RuleSpec = {
  id: "soft-404",
  label: "Error page that answers 200",
  title: "Links to error pages that answer 200",
  advice: "Correct or remove the link, and make the server answer 404 for missing pages.",
  plural: "signs of errors answered with 200",
  dependsOn: "probe",
  points: 20,
  harm: diminishing,
  find(crawl) {
    let answeredProbe: Entry | undefined;
    let errorPage: Content | undefined;
    let errorView: Content | undefined;
    let home: Content = {};
    crawl.learn(({ entry, last, outcome, content }) => {
      if (entry.node === 0) home = content;
      if (entry.kind !== "probe" || verdictOf(outcome) !== "ok") return;
      if (isRoute(entry)) {
        // Many apps show their first view for an unknown route, and also for routes that only scroll it.
        const view = errorPageAt(crawl.data, last);
        errorView = view && !hasSameText(view, home) ? view : undefined;
        return;
      }
      answeredProbe = entry;
      errorPage = errorPageAt(crawl.data, last);
    });
    return (url) => {
      // The probe's finding explains the others, so it comes first, with the start.
      if (url.entry.id === 0 && answeredProbe) return { entry: answeredProbe, message: ANSWERS_EVERYTHING };
      const message =
        verdictOf(url.outcome) === "ok" &&
        signOfError(crawl, url, isRoute(url.entry) ? errorView : errorPage);
      return message ? { entry: url.entry, message } : undefined;
    };
  },
};

const isRoute = ({ url }: Entry): boolean => url.includes("#");

function signOfError(
  { data, start, roles }: RuleContext,
  url: CrawledUrl,
  errorPage?: Content,
): string | undefined {
  const { entry, last } = url;
  const { kind, node } = entry;

  if (!start.scope && kind === "listed" && fallsHome(entry.url, last.url)) {
    return `Redirects to the home page, ${last.url}, as dead pages often do`;
  }
  // A repository's file is there, whatever it is about.
  if (isRepositoryMarkdown(url.outcome)) return undefined;
  // A page stands for the URLs that redirect to it. Any other URL is judged by where it leads.
  if (node === null ? last.node !== null || kind === "hop" || kind === "probe" : node === 0) return undefined;
  if (node !== null && roles[node] === "service") return undefined;
  const content = node === null ? data.content(last.id) : url.content;
  if (content?.title === undefined || (kind !== "hop" && /\/404(\.html?|\/)?$/.test(entry.url)))
    return undefined;

  const { formerTitle } = entry === last ? content : (data.content(entry.id) ?? {});
  if (formerTitle)
    return `May be parked or hijacked: was "${formerTitle}", and now gives "${content.title}" at ${hostOf(last.url)}`;
  const confession = [content.title, content.heading, content.notFound].find(saysNotFound);
  if (confession) return `Answers 200, but says "${confession}"`;
  if (isHomeRoute(entry.url)) return undefined;
  return errorPage && content.title === errorPage.title && hasSameText(content, errorPage)
    ? "Answers 200, with the same page as an address that does not exist"
    : undefined;
}

/** Many sites show their home page for any unknown path. These addresses are meant to show it. */
function isHomeRoute(url: string): boolean {
  const path = withoutQuery(afterHost(url)).replace(/^\/[a-z]{2}([-_][a-zA-Z]{2})?(\/|$)/, "/");
  const parameters = parametersOf(url);
  const isRouted = parameters.some(([, value]) => value.split(/\P{L}+/u).some(meansHome));
  return isHomePath(path) && (isRouted || parameters.every(([name]) => IDLE_PARAMETER.test(name)));
}

const meansHome = (word: string): boolean => ADDRESS_WORDS.meaningOf(word) === "home";

function isHomePath(path: string): boolean {
  const name = percentDecoded(path.slice(1)).replace(/(\.\w+|\/)$/, "");
  return path === "/" || meansHome(name);
}

/** A list has no probe. A redirect to another host's home page may be a short link's whole purpose. */
function fallsHome(url: string, reached: string): boolean {
  return (
    afterHost(reached) === "/" && hostOf(url) === hostOf(reached) && !isHomePath(withoutQuery(afterHost(url)))
  );
}

/** An app's empty shell and a redirect to a real page say nothing about the pages that resemble them. */
function errorPageAt(data: CrawlData, { id, node }: Entry): Content | undefined {
  const content = data.content(id);
  return node === null && !content?.scripted ? content : undefined;
}

const isCode = ({ kind }: { kind: EntryKind }): boolean => kind === "script" || kind === "stylesheet";

/** An empty answer, as a counter gives, has whatever type the server sends by default. */
function isHtmlAsset({ entry, outcome }: CrawledUrl): boolean {
  if (!isCode(entry) || outcome.kind !== "response" || outcome.walled) return false;
  return outcome.status === 200 && isPageType(outcome.type) && outcome.bytes !== 0;
}

/** A server that answers every unknown path with its app's page hides a missing file behind a 200. */
export const htmlAsset: RuleSpec = {
  id: "html-asset",
  label: "Script or stylesheet answered with HTML",
  title: "Scripts and stylesheets that are answered with HTML",
  advice:
    "Publish the missing file or correct its address. If it is there, send it with its own Content-Type.",
  plural: "scripts or stylesheets answered with HTML",
  inLinks: isCode,
  find: () => (url) => {
    if (!isHtmlAsset(url)) return undefined;
    const message = `The ${url.entry.kind} is answered with HTML, so it is missing or has the wrong type`;
    return { entry: url.entry, message };
  },
};
