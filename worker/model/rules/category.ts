export const CATEGORIES = ["links", "accessibility", "discoverability", "performance", "freshness"] as const;
export type Category = (typeof CATEGORIES)[number];

/** An object with a value for each category. */
export function perCategory<Value>(make: (category: Category) => Value): Record<Category, Value> {
  return Object.fromEntries(CATEGORIES.map((name) => [name, make(name)])) as Record<Category, Value>;
}
