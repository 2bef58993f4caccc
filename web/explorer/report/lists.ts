import { counted, withCommas } from "../../../worker/model/text.ts";
import { type Content, type Html, html, linkTo, withPaths } from "./html.ts";

/** A report must stay small enough to send. The CSV has every page. */
const MOST_LISTED = 500;

const EXAMPLES = { shown: 3, folded: 50 };
/** A longer remark is not repeated beside each page. */
const LONGEST_REPEATED = 24;

/** A URL, with what is wrong there. */
export interface Place {
  url: string;
  detail: string;
}

export function placeList(site: string, places: Place[]): Html {
  const first = places[0]?.detail ?? "";
  const isSaidOnce =
    places.length > 1 && first.length > LONGEST_REPEATED && places.every(({ detail }) => detail === first);
  const note = (detail: string): Content =>
    detail && html`<bdi class="quiet">${withPaths(detail, site)}</bdi>`;
  const rows = places.map(
    ({ url, detail }) => html`<li><bdi>${linkTo(url, site)}</bdi>${!isSaidOnce && note(detail)}</li>`,
  );
  return html`<ul class="places">${isSaidOnce && html`<li>${note(`${first}:`)}</li>`}${rows}</ul>`;
}

/** One thing to mend, with how far it reaches and some of its places. */
export function causeBlock(site: string, title: Content, reach: Content, places: Place[]): Html {
  const further = places.slice(EXAMPLES.shown, EXAMPLES.folded);
  return html`<div class="cause">
<div class="line"><h4>${title}</h4><span class="points quiet">${reach}</span></div>
${placeList(site, places.slice(0, EXAMPLES.shown))}
${further.length > 0 && html`<details><summary>Show ${further.length} more</summary>${placeList(site, further)}</details>`}
</div>`;
}

const moreOnPaper = (count: number, noun: string): Content =>
  count > 0 && html`<p class="on-paper small quiet">And ${counted(count, `more ${noun}`)}.</p>`;

const unlisted = (count: number): Content =>
  count > 0 && html`<p class="quiet">And ${withCommas(count)} more.</p>`;

/** Items that open on the screen, and on paper are only counted. There are `total` of them, of which some may be given. */
export function foldedAway(items: Html[], total: number, noun: string): Html {
  const listed = items.slice(0, MOST_LISTED);
  return html`<details><summary>${counted(total, `more ${noun}`)}</summary>${listed}${unlisted(total - listed.length)}</details>${moreOnPaper(total, noun)}`;
}

/** The same for a whole list of pages, of which `unnamed` are not named above it. */
export function pageList(site: string, urls: string[], total: number, unnamed: number): Html {
  const rows = urls.slice(0, MOST_LISTED).map((url) => html`<li><bdi>${linkTo(url, site)}</bdi></li>`);
  return html`<details><summary>All ${counted(total, "page")}</summary><ul class="paths">${rows}</ul>${unlisted(total - rows.length)}</details>${moreOnPaper(unnamed, "page")}`;
}
