/** Real pages stay far below both bounds. */
const DEEPEST_NESTING = 32;
const MOST_ITEMS = 10_000;

/** Keywords whose values define terms or are literal data, and so hold no items. */
const NOT_ITEMS = new Set(["@context", "@value"]);

/** An object of a JSON-LD block. */
export interface LinkedItem {
  /** Without their vocabulary: `https://schema.org/Product` and `schema:Product` are both `Product`. */
  types: string[];
  properties: Readonly<Record<string, unknown>>;
  /** The nearest typed item that holds this one. An item at the top of a block or of its `@graph` has none. */
  parent: LinkedItem | undefined;
}

/** The typed items of a parsed JSON-LD block, in the order written, through `@graph` and nesting. */
export function linkedItems(block: unknown): LinkedItem[] {
  return linkedObjects(block).filter(({ types }) => types.length > 0);
}

/** The same with the objects that name no type, which may still hold a date or an image. */
export function linkedObjects(block: unknown): LinkedItem[] {
  const items: LinkedItem[] = [];

  function walk(value: unknown, parent: LinkedItem | undefined, depth: number): void {
    if (depth > DEEPEST_NESTING || items.length >= MOST_ITEMS) return;
    if (Array.isArray(value)) for (const member of value) walk(member, parent, depth + 1);
    if (!isJsonObject(value)) return;

    const types = typesOf(value);
    const item = { types, properties: value, parent };
    items.push(item);
    const holder = types.length > 0 ? item : parent;
    for (const [name, member] of Object.entries(value)) {
      if (!NOT_ITEMS.has(name)) walk(member, name === "@graph" ? parent : holder, depth + 1);
    }
  }

  walk(block, undefined, 0);
  return items;
}

/** JSON-LD lets any property hold one value or a list of them. */
export function valuesOf(property: unknown): unknown[] {
  if (Array.isArray(property)) return property;
  return property === undefined || property === null ? [] : [property];
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function typesOf(properties: Record<string, unknown>): string[] {
  return valuesOf(properties["@type"])
    .filter((type) => typeof type === "string")
    .map((type) => type.split(/[/:#]/).at(-1) ?? type);
}
