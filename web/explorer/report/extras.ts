// The parts of a report that cost no points.

import { keptFinding } from "../../../worker/model/catalogue/kept-finding.ts";
import { type Cover, coverFinder } from "../../../worker/model/catalogue/set-aside.ts";
import { pagesViewOf } from "../../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { groupBy } from "../../../worker/model/lists.ts";
import { describeMatches, type SearchResult } from "../../../worker/model/reports/audit/report.ts";
import { describeFinding } from "../../../worker/model/reports/places.ts";
import { describeLack, lacksOf } from "../../../worker/model/reports/untranslated.ts";
import { type CauseGroup, groupByCause, headlineOf } from "../../../worker/model/rules/cause-groups.ts";
import { spotOf } from "../../../worker/model/rules/finding.ts";
import type { Rule } from "../../../worker/model/rules/rule.ts";
import { isAboutPage, ruleOf } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import { causeTitle } from "./checks.ts";
import { type Content, type Html, html } from "./html.ts";
import { causeBlock, foldedAway, type Place, pageList, placeList } from "./lists.ts";

const SHOWN = 4;

/** The findings of the rules that are not graded, such as links that have moved and misspelt words. */
export function ungradedSection({ graph, nodes }: AnyGraph, setAside: Cover[]): Content {
  const coverOf = coverFinder(setAside);
  const ungraded = graph.findings.filter(
    (finding) => !ruleOf(finding.kind)?.points && !coverOf(keptFinding(finding)),
  );
  const causes = groupByCause(ungraded, graph.url, graph.editions && nodes);
  const articles = Array.from(
    groupBy(causes, ({ kind }) => ruleOf(kind)),
    ([rule, own]) => ruleArticle(graph.url, rule, own),
  );
  return (
    articles.length > 0 &&
    html`<section><h2>Also worth a look, at no cost in points</h2>${articles}</section>`
  );
}

function ruleArticle(site: string, { title, advice, inLinks }: Rule, causes: CauseGroup[]): Html {
  const blocks = inLinks ? causes.map((cause) => linkCause(site, cause)) : [];
  return html`<article><header><h3>${title}</h3></header>
<p class="advice">${advice}</p>
${inLinks ? blocks.slice(0, SHOWN) : firstAndRest(site, causes.flatMap(placesOf), "finding")}
${blocks.length > SHOWN && foldedAway(blocks.slice(SHOWN), blocks.length - SHOWN, "cause")}
</article>`;
}

function linkCause(site: string, cause: CauseGroup): Html {
  const { findings, referrers } = cause;
  const lone = findings.length === 1 ? findings[0] : undefined;
  const places = lone
    ? lone.from
        .filter(({ url }, at, all) => url !== all[at - 1]?.url)
        .map((place) => ({ url: place.url, detail: spotOf(place) }))
    : placesOf(cause);
  const title = causeTitle(site, {
    ...cause,
    subject: lone?.urls ? "" : cause.subject,
    headline: lone ? describeFinding(lone) : headlineOf(cause),
  });
  return causeBlock(site, title, counted(referrers, "page"), places);
}

function placesOf({ findings }: CauseGroup): Place[] {
  return findings.map((finding) => ({
    url: finding.url,
    detail: (isAboutPage(finding) && finding.from[0]?.text) || describeFinding(finding),
  }));
}

function firstAndRest(site: string, places: Place[], noun: string): Content {
  const rest = places.slice(2 * SHOWN);
  const lists = rest.map((place) => placeList(site, [place]));
  return [
    placeList(site, places.slice(0, 2 * SHOWN)),
    rest.length > 0 && foldedAway(lists, rest.length, noun),
  ];
}

export function untranslatedSection(graph: AnyGraph): Content {
  const { url: site } = graph.graph;
  const articles = lacksOf(pagesViewOf(graph)).map((lack) => {
    const { lacks } = lack;
    const first = lacks.slice(0, SHOWN).map((url) => ({ url, detail: "" }));
    return html`<article><header><h3>${describeLack(lack)}</h3></header>${placeList(site, first)}
${lacks.length > SHOWN && pageList(site, lacks, lacks.length, lacks.length - SHOWN)}</article>`;
  });
  return (
    articles.length > 0 && html`<section><h2>Not translated, at no cost in points</h2>${articles}</section>`
  );
}

export function searchesSection(site: string, searches: SearchResult[] = []): Content {
  const articles = searches.map((search) => {
    const places = Array.from(search.found(), ({ url, snippets }) => ({ url, detail: snippets[0] ?? "" }));
    return html`<article><header><h3><code>${search.query}</code>: ${describeMatches(search)}</h3></header>
${search.partial && html`<p class="small quiet">Only part of the site was searched. ${search.partial}</p>`}
${firstAndRest(site, places, "page")}</article>`;
  });
  return articles.length > 0 && html`<section><h2>Searches</h2>${articles}</section>`;
}
