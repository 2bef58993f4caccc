// What a page says of itself for rich results and for previews of links.

import { groupBy } from "../../lists.ts";
import { keyword, type Markup, textOf } from "../../markup/elements.ts";
import { isJsonObject, type LinkedItem, linkedItems, valuesOf } from "../../markup/linked-data.ts";
import type { Place } from "../../store/facts.ts";
import { withoutEnding } from "../../store/pages/canonicals.ts";
import { searchMarkupRule } from "./indexing.ts";

type Properties = LinkedItem["properties"];

/** Old templates wrap a script's text in a comment or in CDATA, which search engines put up with. */
const WRAPPER = /^(<!--|(\/\/|\/\*)? ?<!\[CDATA\[( ?\*\/)?)|(-->|(\/\/|\/\*)? ?\]\]>( ?\*\/)?)$/g;

const lacks = (item: Properties, ...names: string[]): string[] =>
  names.some((name) => valuesOf(item[name]).some((value) => value !== ""))
    ? []
    : [names.join(", ").replace(/, (?!.*,)/, " or ")];

/** By type: what an item lacks of what search engines need to show it. They need nothing of an article. */
const LACKED = new Map<string, (item: Properties) => string[]>([
  ["Product", (item) => [...lacks(item, "name"), ...lacks(item, "offers", "review", "aggregateRating")]],
  ["BreadcrumbList", (item) => [...lacks(item, "itemListElement"), ...lackedBySteps(item)]],
]);

export const structuredData = searchMarkupRule({
  id: "structured-data",
  label: "Faulty structured data",
  title: "Structured data that is not JSON, or lacks what its type needs",
  advice: "Write the JSON-LD with a JSON encoder, and give each item the properties that its type needs.",
  points: 12,
  inspect: faultyData,
});

function* faultyData({ url, elements }: Markup): Generator<Place> {
  const found: { line: number; item: LinkedItem }[] = [];
  for (const script of elements) {
    if (script.tag !== "script" || !keyword(script, "type").startsWith("application/ld+json")) continue;
    const { line } = script;
    const json = textOf(script).trim().replace(WRAPPER, "").trim();
    try {
      for (const item of json ? linkedItems(JSON.parse(json)) : []) found.push({ line, item });
    } catch {
      yield { line, text: "The JSON-LD is not valid JSON" };
    }
  }

  // Items with one `@id` are one item, which several plug-ins may each add to.
  const merged = new Map<unknown, Properties>();
  for (const { item } of found)
    merged.set(idOf(item), Object.assign(merged.get(idOf(item)) ?? {}, item.properties));
  const subjects = found.filter(({ item }) => isSubject(item));
  const byType = groupBy(subjects, ({ item }) => typeOf(item));
  for (const { line, item } of subjects) {
    const type = typeOf(item);
    // A list names its items briefly, each with the address of the page that describes it.
    const { url: address } = item.properties;
    const isOneOfMany = (byType.get(type)?.length ?? 0) > 1;
    if (typeof address === "string" && (isOneOfMany || pageName(address) !== pageName(url))) continue;
    const lacked = LACKED.get(type)?.(merged.get(idOf(item)) ?? {}) ?? [];
    for (const name of lacked) yield { line, text: `${type} has no ${name}` };
  }
}

const typeOf = ({ types }: LinkedItem): string => types.find((name) => LACKED.has(name)) ?? "";
/** The last segment of a path, which stays the same on a preview. */
const pageName = (url: string): string | undefined =>
  withoutEnding(url.replace(/[?#].*/, ""))
    .split("/")
    .at(-1);
const idOf = (item: LinkedItem): unknown => item.properties["@id"] ?? item;

/** An item inside another is mostly a mention, such as the product of a review, and need not be whole. */
function isSubject({ parent, properties }: LinkedItem): boolean {
  const { mainEntity, breadcrumb } = parent?.properties ?? {};
  return !parent || [...valuesOf(mainEntity), ...valuesOf(breadcrumb)].includes(properties);
}

/** The last step is the page itself, and needs no address. A step that is only an `@id` is written elsewhere. */
function lackedBySteps({ itemListElement }: Properties): string[] {
  const steps = valuesOf(itemListElement).flat().filter(isJsonObject);
  return steps.flatMap((step, at) => {
    if (Object.keys(step).join() === "@id") return [];
    const lacked = [
      ...lacks(step, "position"),
      ...lacks(isJsonObject(step.item) ? { ...step.item, ...step } : step, "name"),
      ...(at < steps.length - 1 ? lacks(step, "item") : []),
    ];
    return lacked.map((name) => `${name} in step ${at + 1}`);
  });
}

/** Without the others, services that show a shared link make do with the page's address and description. */
const NEEDED = ["og:title", "og:image"];
const ADDRESSES = ["og:image", "og:url"];

export const openGraph = searchMarkupRule({
  id: "open-graph",
  label: "Missing or faulty Open Graph tag",
  title: "Pages with missing or faulty Open Graph tags",
  advice: "Give the page og:title and og:image, with full addresses, so that a shared link gets a preview.",
  points: 2,
  inspect: faultyTags,
});

function* faultyTags({ elements }: Markup): Generator<Place> {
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
