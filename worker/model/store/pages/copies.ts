import { fingerprint } from "../../fingerprint.ts";
import type { Content } from "../entry.ts";
import { similarity } from "./sketch.ts";

/** Shorter texts are too often alike by chance. */
const LEAST_TEXT = 100;
/** A shorter text may be only a notice or a caption, so the titles must be the same too. */
const TELLING_TEXT = 400;
/** How like the page that its canonical link names a page must be, with the same title and with another. */
const LEAST_SIMILARITY = { sameTitle: 0.7, otherTitle: 0.9 };

/** A number that is equal for pages with the same main text, or 0 if there is too little text to tell. */
export function textKeyOf({ textHash, textLength = 0, title, heading = title }: Content): number {
  if (textHash === undefined || textLength < LEAST_TEXT) return 0;
  return fingerprint(`${textHash} ${textLength} ${textLength < TELLING_TEXT ? title : heading}`);
}

export function hasSameText(a: Content, b: Content): boolean {
  return a.textHash !== undefined && a.textHash === b.textHash && a.textLength === b.textLength;
}

/** Whether a page is nearly the same as the one that its canonical link names. */
export function isNearCopy(page: Content, named: Content): boolean {
  const hasSameTitle = page.title === named.title;
  if (!page.words || !page.sketch || !named.sketch) return hasSameTitle && hasSameText(page, named);
  const least = hasSameTitle ? LEAST_SIMILARITY.sameTitle : LEAST_SIMILARITY.otherTitle;
  return similarity(page.sketch, named.sketch) >= least;
}
