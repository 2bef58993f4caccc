import { type Content, isTruncated } from "../../../store/entry.ts";
import type { Rule } from "../../rule.ts";

const UNSEEN = "The page is empty until its scripts run, so its links were not seen";

function messageFor({ rendered, noBrowser }: Content): string {
  if (rendered) return "The page is still empty after its scripts have run";
  return noBrowser ? `${UNSEEN}. ${noBrowser}` : UNSEEN;
}

export const needsScripts: Rule = {
  id: "needs-scripts",
  category: "links",
  label: "Page that is empty without scripts",
  title: "Pages that are empty without scripts",
  advice: "Put the page’s links in its HTML, so that crawlers can follow them.",
  plural: "pages that need scripts",
  byDefault: true,
  find: () => (url) =>
    url.content.scripted && !isTruncated(url.entry) && { entry: url.entry, message: messageFor(url.content) },
};
