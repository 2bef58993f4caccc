import { counted } from "../../../text.ts";
import type { CrawledUrl, Rule } from "../../rule.ts";

/** A template is at fault, so the first page stands for all. */
export const canonicalIgnored: Rule = {
  id: "canonical-ignored",
  category: "discoverability",
  label: "Canonical link that is no web address",
  title: "Canonical links that are no web addresses",
  advice: "Give the site’s generator the address that the site is published at.",
  plural: "notes on canonical links",
  byDefault: true,
  comparesPages: true,
  dependsOn: "pages",
  find({ learn }) {
    let first: CrawledUrl | undefined;
    let pages = 0;
    learn((url) => {
      if (url.content.ignoredCanonical === undefined) return;
      first ??= url;
      pages++;
    });
    return ({ entry }) => {
      if (entry.id !== first?.entry.id) return undefined;
      const message = `Canonical links such as ${first.content.ignoredCanonical} are not http or https. They were ignored on ${counted(pages, "page")}, starting with this one`;
      return { entry, message, places: [] };
    };
  },
};
