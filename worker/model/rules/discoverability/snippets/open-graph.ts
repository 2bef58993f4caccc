import { keyword, type Markup } from "../../../markup/elements.ts";
import type { Place } from "../../../store/facts.ts";
import type { Rule } from "../../rule.ts";
import { searchMarkupRule } from "../indexing.ts";

/** Without the others, services that show a shared link make do with the page's address and description. */
const NEEDED = ["og:title", "og:image"];
const ADDRESSES = ["og:image", "og:url"];

export const openGraph: Rule = searchMarkupRule({
  id: "open-graph",
  category: "discoverability",
  label: "Missing or faulty Open Graph tag",
  title: "Pages with missing or faulty Open Graph tags",
  advice: "Give the page og:title and og:image, with full addresses, so that a shared link gets a preview.",
  points: 2,
  inspect,
});

function* inspect({ elements }: Markup): Generator<Place> {
  const present = new Set<string>();
  for (const meta of elements) {
    const name = meta.tag === "meta" && (keyword(meta, "property") || keyword(meta, "name"));
    if (!name || !keyword(meta, "content")) continue;
    present.add(name.replace(/:(secure_)?url$/, ""));
    if (ADDRESSES.includes(name) && !/^https?:\/\//.test(keyword(meta, "content")))
      yield { line: meta.line, text: `${name} is not a full address` };
  }
  const missing = NEEDED.filter((name) => !present.has(name));
  if (missing.length > 0) yield { line: 0, text: `No ${missing.join(" or ")}` };
}
