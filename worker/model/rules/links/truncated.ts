import { isTruncated } from "../../store/entry.ts";
import type { Rule } from "../rule.ts";

const message = "The page was cut off by a limit of size or time, so later links in it were not seen";

export const truncated: Rule = {
  id: "truncated",
  category: "links",
  label: "Page that was cut off",
  title: "Pages that were cut off",
  advice: "Make the page smaller or quicker, or crawl with a longer timeout.",
  plural: "pages that were cut off",
  byDefault: true,
  find: () => (url) => url.entry.node !== null && isTruncated(url.entry) && { entry: url.entry, message },
};
