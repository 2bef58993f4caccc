import { isJsonObject, type LinkedItem, linkedObjects, valuesOf } from "../../../model/markup/linked-data.ts";

/** A parsed block takes many times its length in memory. */
const LONGEST_BLOCK = 1_000_000;

const IMAGE_PROPERTIES = ["image", "logo", "thumbnail", "thumbnailUrl", "photo", "screenshot"];

/** The items of a `script` of JSON-LD, typed or not. A block that does not parse has none. */
export function readLinkedData(json: string): LinkedItem[] {
  if (json.length > LONGEST_BLOCK) return [];
  try {
    return linkedObjects(JSON.parse(json));
  } catch {
    return [];
  }
}

/** The images that an item names, each with its property. An `@id` is only a name, at which nothing need answer. */
export function* imagesOf({ types, properties }: LinkedItem): Generator<[href: string, property: string]> {
  if (types.includes("ImageObject")) for (const href of addressesOf(properties)) yield [href, "ImageObject"];
  for (const name of IMAGE_PROPERTIES) {
    for (const value of valuesOf(properties[name])) {
      if (typeof value === "string") yield [value, name];
      // An object with a type is an item of its own.
      else if (isJsonObject(value) && !value["@type"])
        for (const href of addressesOf(value)) yield [href, name];
    }
  }
}

function addressesOf({ contentUrl, url }: LinkedItem["properties"]): string[] {
  return valuesOf(contentUrl ?? url).filter((value) => typeof value === "string");
}
