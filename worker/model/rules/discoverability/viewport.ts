import { keyword } from "../../markup/elements.ts";
import { hasMarkup, markupRule } from "../rule.ts";
import { standsAlone } from "./indexing.ts";

/** Either of these makes a phone lay the page out at its own width. */
const FITS_DEVICE = /(^|[\s,;])(width\s*=\s*device-width|initial-scale\s*=\s*[\d.])/;

/** Search engines rank a page as a phone shows it. */
export const viewport = markupRule(
  {
    id: "viewport",
    label: "No viewport for phones",
    title: "Pages without a viewport for phones",
    advice: 'Add <meta name="viewport" content="width=device-width, initial-scale=1"> to the head.',
    points: 25,
    inspect({ elements }) {
      const metas = elements.filter((one) => one.tag === "meta" && keyword(one, "name") === "viewport");
      if (metas.some((meta) => FITS_DEVICE.test(keyword(meta, "content")))) return [];
      return [metas.at(-1) ?? { line: 0, text: "No viewport" }];
    },
  },
  // Earlier versions did not look for it in the pages that they stored.
  (crawl, page) => page.facts.version !== undefined && hasMarkup(crawl, page) && standsAlone(crawl, page),
);
