// The report that is handed over: one HTML file without a script, which asks for nothing and prints well.

import "../graph/zod-without-eval.ts";
import type { Cause } from "../../../worker/model/grades/cause.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import type { AuditReport } from "../../../worker/model/reports/audit/report.ts";
import type { Check, SiteGrades } from "../../../worker/model/reports/audit/site-grades.ts";
import { describeExtent } from "../../../worker/model/reports/ticket.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import { counted } from "../../../worker/model/text.ts";
import { withFilePaths } from "../../../worker/model/url/readable-url.ts";
import { CATEGORY_LABELS, formatGrade, toneOf } from "../../grades/words.ts";
import type { LayoutRunner } from "../../layout/runner.ts";
import { shortUrl } from "../../ui/format.ts";
import { describeStop } from "../graph/summary.ts";
import { categorySection, causeName } from "./checks.ts";
import { searchesSection, ungradedSection, untranslatedSection } from "./extras.ts";
import { type Content, Html, html, linkTo } from "./html.ts";
import { MOST_MARKS, pictureOf } from "./picture.ts";
import { STYLE } from "./style.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const MOST_FIRST = 5;

/** What only the command line knows. */
type Asked = Partial<Pick<AuditReport, "notes" | "searches">>;

export async function reportHtml(
  graph: AnyGraph,
  grades: SiteGrades,
  runner: LayoutRunner,
  asked: Asked = {},
): Promise<string> {
  const { url, startedAt } = graph.graph;
  const day = new Date(startedAt).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  const name = shortUrl(withFilePaths(url));
  const title = graph.nodes[0]?.title;
  const head = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Audit of ${name}, ${day}</title>
<style>${new Html(STYLE)}</style>
</head>
<body><main>
<header>
<p class="kicker">Site audit</p>
<h1>${linkTo(url, url, name)}</h1>
<p class="quiet">${title && html`<bdi>${title}</bdi> · `}${counted(grades.pages, "page")} graded on ${day}</p>
</header>`;
  const parts = [
    caution(graph, grades),
    overview(grades),
    summary(grades),
    map(await pictureOf(graph, grades.byPage.score, runner), graph.nodes.length > MOST_MARKS),
    mendFirst(graph, grades),
    ...CATEGORIES.map((category) => categorySection(graph, grades, category)),
    ungradedSection(graph, grades.setAside),
    untranslatedSection(graph),
    searchesSection(url, asked.searches),
    about(grades, asked.notes ?? graph.graph.notes ?? []),
  ];
  return html`${head}\n${parts}\n</main></body>\n</html>\n`.markup;
}

function caution(graph: AnyGraph, { score }: SiteGrades): Content {
  if (graph.graph.stop === "complete" && score !== null) return null;
  const effect =
    score === null ? "There was too little to go on for a score." : "The grades are of that part only.";
  return html`<p class="caution">${describeStop(graph)} ${effect}</p>`;
}

function overview({ score, grades }: SiteGrades): Html {
  const rows = CATEGORIES.map((category) => {
    const grade = grades[category];
    return html`<dt><a href="#${category}">${CATEGORY_LABELS[category]}</a></dt>
<dd class="meter"><div class="${toneOf(grade)}" style="width:${grade ?? 0}%"></div></dd>
<dd><strong>${formatGrade(grade)}</strong></dd>`;
  });
  return html`<div class="grades">
<div class="score">
<svg viewBox="0 0 100 100" class="${toneOf(score)}" aria-hidden="true"><circle cx="50" cy="50" r="46" stroke="#e5e2da"/>
<circle cx="50" cy="50" r="46" stroke="currentcolor" pathLength="100" stroke-dasharray="${score ?? 0} 100"/></svg>
<strong class="${toneOf(score)}">${formatGrade(score)}</strong> <span class="small quiet">of 100</span>
</div>
<dl>${rows}</dl>
</div>`;
}

function summary({ checks, grades }: SiteGrades): Content {
  const failed = checks.filter((check) => check.failed > 0).length;
  const [weakest] = CATEGORIES.filter((category) => (grades[category] ?? 100) < 100).sort(
    (a, b) => (grades[a] ?? 0) - (grades[b] ?? 0),
  );
  return (
    weakest &&
    html`<p class="summary">The site passes ${checks.length - failed} of ${counted(checks.length, "check")}, and its lowest grade is for ${weakest}. Each grade is out of 100, and 90 or more is good.</p>`
  );
}

function map(svg: string | undefined, isLarge: boolean): Html {
  if (!svg)
    return html`<p class="caution">The site has too many pages in one section for a map of this size.</p>`;
  return html`<figure>${new Html(svg)}<figcaption class="small quiet">Each dot is a page, in the colour of its own score, with a line to the page above it in the site’s sections.${isLarge && " A small section may be drawn as the page at its top."}</figcaption></figure>`;
}

function mendFirst(graph: AnyGraph, grades: SiteGrades): Content {
  const first = grades.checks.filter(({ failed }) => failed > 0).slice(0, MOST_FIRST);
  if (first.length === 0)
    return (
      grades.score !== null &&
      html`<section><h2>Nothing to mend</h2><p>No page fails a graded check.</p></section>`
    );
  return html`<section id="first"><h2>What to mend first</h2>
<ol class="first">${first.map((check) => priority(graph.graph.url, check))}</ol>
</section>`;
}

/** The advice says all there is of what a page lacks as a whole, such as a language or a viewport. */
function isWorthNaming({ shape, subject, pages }: Cause): boolean {
  return pages > 1 && shape !== "rest" && (shape !== "element" || /^<(?!html)/.test(subject));
}

function priority(site: string, check: Check): Html {
  const { id, title, category, cost, gain, mend, causes } = check;
  const best = causes?.items.find(isWorthNaming);
  const start = best && html` Start with ${causeName(site, best)}, on ${counted(best.pages, "page")}.`;
  return html`<li>
<div class="line"><h3><a href="#rule-${id}">${title}</a></h3><span class="points"><strong class="ok">+${gain.toFixed(1)}</strong> to the score</span></div>
<p class="line small quiet"><span>Found on ${describeExtent(check)}</span> <span>+${cost.toFixed(1)} for ${CATEGORY_LABELS[category].toLowerCase()}</span></p>
<p>${mend}${start}</p>
</li>`;
}

function about({ weights, profile, grades, setAside }: SiteGrades, notes: string[]): Html {
  const counting = CATEGORIES.filter((category) => grades[category] !== null);
  const whole = counting.reduce((sum, category) => sum + weights[category], 0);
  const shares = counting.map((category) => `${category} ${Math.round((100 * weights[category]) / whole)}%`);
  const mean =
    whole > 0 && `The score is their weighted mean, under the ${profile} profile: ${shares.join(", ")}.`;
  const aside =
    setAside.length > 0 ? ["Findings that were set aside cost no points, and are not listed."] : [];
  const all = [...aside, ...notes];
  return html`<section class="small"><h2>How this was measured</h2>
<p>sitelume followed the site’s links from its start page. Each grade is 100 less the points that its checks cost, and a check costs more the more pages fail it. ${mean} Beside a cause stands what mending it alone would give, so causes need not add up to their check.</p>
${all.length > 0 && html`<ul class="notes">${all.map((note) => html`<li>${note}</li>`)}</ul>`}
</section>`;
}
