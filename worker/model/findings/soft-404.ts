import { type Destination, destinationOf } from "../destination.ts";
import type { Content, Entry } from "../entry.ts";
import { afterHost, hostOf } from "../scope.ts";
import type { Site } from "../site.ts";
import type { Survey } from "../survey.ts";
import { verdictOf } from "../verdict.ts";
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
export function* soft404s({ site, start }: Survey): Faults {
  const probe = probeOf(site);
  const answer = probe && destinationOf(site, probe);
  const lenient = answer && verdictOf(answer.outcome) === "ok";
  if (probe && lenient) {
    const message = "The site answers 200 for pages that do not exist, so dead links to it can go unnoticed";
    yield { kind: "soft-404", severity: "warning", id: probe.id, url: probe.url, message };
  }

  const errorPage = lenient ? errorPageOf(site, answer) : undefined;
  for (const entry of site.entries()) {
    yield;
    const { id, url, kind, node } = entry;
    // A page stands for its aliases. Any other URL is judged as it was linked, by where it leads.
    const { entry: last, outcome } = destinationOf(site, entry);
    if (!start.scope && kind === "listed" && verdictOf(outcome) === "ok" && fallsHome(url, last.url)) {
      const message = `Redirects to the home page, ${last.url}, as dead pages often do`;
      yield { kind: "soft-404", severity: "warning", id, url, message };
      continue;
    }
    const judged = node === null ? last.node === null && kind !== "hop" && kind !== "probe" : node !== 0;
    const content = judged && verdictOf(outcome) === "ok" ? site.content(last.id) : undefined;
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

function probeOf(site: Site): Entry | undefined {
  for (const entry of site.entries()) if (entry.kind === "probe") return entry;
  return undefined;
}

/** An app's empty shell and a redirect to a real page say nothing about the pages that resemble them. */
function errorPageOf(site: Site, { entry }: Destination): Content | undefined {
  const content = site.content(entry.id);
  return entry.node === null && !content?.scripted ? content : undefined;
}

function isSamePage(a: Content, b: Content): boolean {
  return a.title === b.title && a.textHash === b.textHash && a.textLength === b.textLength;
}
