import { decodeHTMLAttribute } from "entities/decode";
import { type Names, packNames } from "../../model/selector-names.ts";

/** A page with more counts as one that may have any. */
const MOST_CLASSES = 2000;

/** It also finds those in the templates of scripts, which is as well: a script may put them on the page. */
const CLASS_ATTRIBUTE = /\bclass\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]+))/gi;

/** The classes that a page uses. They are found without its tree, which a plain crawl does not build. */
export function classesIn(html: string): Names | undefined {
  const values = new Set<string>();
  for (const match of html.matchAll(CLASS_ATTRIBUTE)) values.add(match[1] ?? match[2] ?? match[3] ?? "");
  const classes = new Set(decodeHTMLAttribute([...values].join(" ")).match(/\S+/g));
  return classes.size > MOST_CLASSES ? undefined : packNames(Array.from(classes, (name) => `.${name}`));
}
