import type { PageElement } from "../../markup/elements.ts";
import { has, keyword, relationsOf } from "../../markup/elements.ts";
import { markupRule } from "../observations.ts";

const HEAD_TAGS = new Set("html head title base meta link style script noscript template".split(" "));
const CLASSIC_SCRIPT = /^$|(java|ecma)script/;

export const blocking = markupRule({
  id: "blocking",
  category: "performance",
  label: "Many resources that block the first paint",
  title: "Many resources that block the first paint",
  advice: "Give scripts in the head defer or async, and combine stylesheets.",
  points: 15,
  threshold: "blockingResources",
  inspect({ elements }) {
    // The head ends at the first element that cannot be in it, whether or not its tags are written.
    const bodyAt = elements.findIndex(({ tag, parent }) => !HEAD_TAGS.has(tag) && parent?.tag !== "head");
    return (bodyAt === -1 ? elements : elements.slice(0, bodyAt)).filter(blocksPainting);
  },
});

function blocksPainting(element: PageElement): boolean {
  const { tag, attributes } = element;
  if (tag === "script") {
    const waits = ["async", "defer", "nomodule"].some((name) => attributes.has(name));
    return has(element, "src") && !waits && CLASSIC_SCRIPT.test(keyword(element, "type"));
  }
  if (tag !== "link" || !has(element, "href") || attributes.has("disabled")) return false;
  const relations = relationsOf(element);
  const isForAnyScreen = /^(|all|screen)$/.test(keyword(element, "media"));
  return relations.includes("stylesheet") && !relations.includes("alternate") && isForAnyScreen;
}
