import type { CrawlData } from "../store/crawl-data.ts";
import type { CrawlIndex } from "../store/crawl-index.ts";
import { type Destination, destinationOf } from "../store/destination.ts";
import type { Content, Entry } from "../store/entry.ts";
import { verdictOf } from "../store/verdict.ts";
import { afterHost, hostOf } from "../url/scope.ts";
import type { Faults } from "./check.ts";

/** A part of a title or heading that says nothing but "not found". An article about 404s says more. */
const NOT_FOUND =
  /^(oops\W*|sorry\W*)?((error )?404( error)?\W*)?(((this |that |the )?(page|file|document|article|product) )?(not found|(can ?not|can.t|could not) be found|(does not|doesn.t) exist))?[.!]*$/i;

const HOME = /^\/((index|default|home)(\.\w+|\/)?)?(\?|$)/i;

function saysNotFound(title = ""): boolean {
  const parts = title.split(/\s[-–—|·•:]\s|:\s/);
  return parts.some((part) => /found|exist|404/i.test(part) && NOT_FOUND.test(part.trim()));
}

/** The crawl asks for one page that cannot exist. If that gets a 200, so may any dead link. */
export function* soft404s({ data, start }: CrawlIndex): Faults {
  const probe = probeOf(data);
  const answer = probe && destinationOf(data, probe);
  const lenient = answer && verdictOf(answer.outcome) === "ok";
  if (probe && lenient) {
    const message = "The site answers 200 for pages that do not exist, so dead links to it can go unnoticed";
    yield { kind: "soft-404", severity: "warning", id: probe.id, url: probe.url, message };
  }

  const errorPage = lenient ? errorPageOf(data, answer) : undefined;
  for (const entry of data.entries()) {
    yield;
    const { id, url, kind, node } = entry;
    // A page stands for its aliases. Any other URL is judged as it was linked, by where it leads.
    const { entry: last, outcome } = destinationOf(data, entry);
    if (!start.scope && kind === "listed" && verdictOf(outcome) === "ok" && fallsHome(url, last.url)) {
      const message = `Redirects to the home page, ${last.url}, as dead pages often do`;
      yield { kind: "soft-404", severity: "warning", id, url, message };
      continue;
    }
    const judged = node === null ? last.node === null && kind !== "hop" && kind !== "probe" : node !== 0;
    const content = judged && verdictOf(outcome) === "ok" ? data.content(last.id) : undefined;
    if (content?.title === undefined || (kind !== "hop" && /\/404(\.html?|\/)?$/.test(url))) continue;
    const confession = [content.title, content.heading].find(saysNotFound);
    if (confession) {
      yield {
        kind: "soft-404",
        severity: "warning",
        id,
        url,
        message: `Answers 200, but says "${confession}"`,
      };
    } else if (errorPage && isSamePage(content, errorPage)) {
      const message = "Answers 200, with the same page as an address that does not exist";
      yield { kind: "soft-404", severity: "warning", id, url, message };
    }
  }
}

/** A list has no probe. A redirect to another host's home page may be a short link's whole purpose. */
function fallsHome(url: string, reached: string): boolean {
  return afterHost(reached) === "/" && hostOf(url) === hostOf(reached) && !HOME.test(afterHost(url));
}

function probeOf(data: CrawlData): Entry | undefined {
  for (const entry of data.entries()) if (entry.kind === "probe") return entry;
  return undefined;
}

/** An app's empty shell and a redirect to a real page say nothing about the pages that resemble them. */
function errorPageOf(data: CrawlData, { entry }: Destination): Content | undefined {
  const content = data.content(entry.id);
  return entry.node === null && !content?.scripted ? content : undefined;
}

function isSamePage(a: Content, b: Content): boolean {
  return a.title === b.title && a.textHash === b.textHash && a.textLength === b.textLength;
}
