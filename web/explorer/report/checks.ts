import type { Cause } from "../../../worker/model/grades/cause.ts";
import type { RuleResult } from "../../../worker/model/grades/grade.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { append } from "../../../worker/model/lists.ts";
import type { SiteGrades } from "../../../worker/model/reports/audit/site-grades.ts";
import { MOST_CAUSES } from "../../../worker/model/reports/audit/site-grades.ts";
import { describeFinding } from "../../../worker/model/reports/places.ts";
import { describeExtent, describeUnseen } from "../../../worker/model/reports/ticket.ts";
import type { Category } from "../../../worker/model/rules/category.ts";
import { spotOf } from "../../../worker/model/rules/finding.ts";
import { isAboutPage, ruleOf } from "../../../worker/model/rules/table.ts";
import { counted, withCommas } from "../../../worker/model/text.ts";
import { CATEGORY_LABELS, formatGrade, toneOf } from "../../grades/words.ts";
import { type Content, type Html, html, withPaths } from "./html.ts";
import { causeBlock, foldedAway, type Place, pageList, placeList } from "./lists.ts";

/** What is printed of a check. The rest is folded away, for the screen. */
const SHOWN = { causes: 4, pages: 6 };

/** A category's grade, each check that it fails, and the names of those that it passes. */
export function categorySection(graph: AnyGraph, grades: SiteGrades, category: Category): Html {
  const grade = grades.grades[category];
  const own = grades.checks.filter((check) => check.category === category);
  const passed = own.filter(({ failed }) => failed === 0).map(({ title }) => title);
  const failed = own.filter(({ failed }) => failed > 0);
  return html`<section id="${category}">
<h2 class="line"><span>${CATEGORY_LABELS[category]}</span> <span class="${toneOf(grade)}">${formatGrade(grade)}</span></h2>
${failed.map((check) => checkArticle(graph, check, grades.failing[check.id] ?? []))}
${grade === null && html`<p class="quiet">There was nothing to go on, so this is left out of the score.</p>`}
${passed.length > 0 && html`<p class="passed small quiet"><strong class="ok">Looked for and not found:</strong> ${passed.join(" · ")}</p>`}
${category === "accessibility" && grade !== null && html`<p class="passed small quiet">${describeUnseen(grades.checks)} So 100 does not mean accessible.</p>`}
</section>`;
}

function checkArticle(graph: AnyGraph, check: RuleResult, failing: number[]): Html {
  const { url: site } = graph.graph;
  const { id, title, cost, mend, causes, pages, failed } = check;
  const all = failing.flatMap((page) => graph.nodes[page]?.url ?? []);
  const blocks =
    causes?.items.map((cause) => pricedCause(graph, cause)) ?? sharedFaults(graph, check, new Set(all));
  const further = (causes?.total ?? blocks.length) - SHOWN.causes;
  const worst = blocks.length > 0 ? [] : pages.slice(0, SHOWN.pages);
  const unnamed = failed - worst.length;
  return html`<article id="rule-${id}">
<header><div class="line"><h3>${title}</h3><strong class="points">−${cost.toFixed(1)}</strong></div>
<p class="small quiet">Found on ${describeExtent(check)}</p></header>
<p class="advice"><strong>To mend:</strong> ${mend}</p>
${causes?.template && together(causes.template)}
${blocks.slice(0, SHOWN.causes)}${worst.length > 0 && placeList(site, worst)}
${further > 0 && foldedAway(blocks.slice(SHOWN.causes, MOST_CAUSES), further, "cause")}
${all.length > 1 && unnamed > 0 && pageList(site, all, failed, blocks.length > 0 ? 0 : unnamed)}
</article>`;
}

function together({ count, points }: { count: number; points: number }): Html {
  return html`<p class="advice">A template repeats ${withCommas(count)} of these faults. Mending those gives <span class="ok">+${points.toFixed(1)}</span>.</p>`;
}

function pricedCause({ graph: { url: site, findings } }: AnyGraph, cause: Cause): Html {
  const { kind, shape, subject, pages, points, examples } = cause;
  // Its finding also knows what the link may mean.
  const lone =
    isOneUrl(shape) && findings.find((finding) => finding.url === subject && finding.kind === kind);
  const title = causeTitle(site, lone ? { ...cause, headline: describeFinding(lone) } : cause);
  const gain = points > 0 && html` · <span class="ok">+${points.toFixed(1)}</span>`;
  return causeBlock(site, title, html`${counted(pages, "page")}${gain}`, examples);
}

/** What the pages that fail have in common, such as a title or a script. */
function sharedFaults({ graph }: AnyGraph, { id, threshold }: RuleResult, failing: Set<string>): Html[] {
  // Only a rule that compares pages or looks at what they load finds the same thing in several of them.
  if (threshold !== undefined || !ruleOf(id)?.dependsOn) return [];
  const byText = new Map<string, Place[]>();
  for (const finding of graph.findings) {
    if (finding.kind !== id || !failing.has(finding.url)) continue;
    const faults = isAboutPage(finding) ? finding.from : [{ line: 0, text: finding.message }];
    for (const [text, place] of new Map(faults.toReversed().map((each) => [each.text, each])))
      append(byText, text, { url: finding.url, detail: spotOf(place) });
  }
  const shared = [...byText]
    .filter(([, { length }]) => length > 1)
    .sort(([, a], [, b]) => b.length - a.length);
  if (shared.length === 0) return [];
  const lone = [...byText].flatMap(([text, [place, other]]) =>
    place && !other ? { url: place.url, detail: text === place.url ? "" : text } : [],
  );
  const block = (title: string, places: Place[]): Html =>
    causeBlock(
      graph.url,
      html`<bdi>${withPaths(title, graph.url)}</bdi>`,
      counted(new Set(places.map(({ url }) => url)).size, "page"),
      places,
    );
  const blocks = shared.map(([text, places]) => block(text, places));
  return lone.length > 0 ? [...blocks, block("What only one page has", lone)] : blocks;
}

const code = (site: string, text: string): Html => html`<code><bdi>${withPaths(text, site)}</bdi></code>`;

const isOneUrl = (shape: string): boolean => shape === "single" || shape === "template";

type Named = Pick<Cause, "subject" | "headline"> & { shape: string };

export function causeTitle(site: string, { shape, subject, headline }: Named): Content {
  if (shape === "element") return html`<code>${subject}</code>`;
  const what = withPaths(headline, site);
  if (!subject) return what;
  return isOneUrl(shape)
    ? html`${code(site, subject)}<span class="why">${what}</span>`
    : html`${what}: ${code(site, subject)}`;
}

/** The same for the middle of a sentence. */
export function causeName(site: string, cause: Cause): Content {
  const { shape, subject } = cause;
  if (isOneUrl(shape)) return code(site, subject);
  return shape === "element" ? causeTitle(site, cause) : html`the ${causeTitle(site, cause)}`;
}
