import { fingerprint } from "../../model/fingerprint.ts";
import { EXECUTABLE } from "../parse/html/html-scan.ts";
import { scanTags } from "../parse/tags.ts";

const CONTAINER = /^(div|main|section|article|aside|nav|ul|ol|tbody|\w+-[\w-]+)$/;

/**
 * A number that is equal for pages whose scripts are likely to do the same: they have the same scripts,
 * and the same empty containers to fill. A page without scripts has none.
 */
export function templateOf(html: string): number | undefined {
  const scripts: string[] = [];
  const containers = new Set<string>();
  let isInScript = false;
  /** The name of the container that has just begun. */
  let empty: string | undefined;
  scanTags(html, {
    wants: (tag, attribute) => attribute === "id" || tag === "script" || attribute === "onload",
    open(tag, attributes) {
      isInScript = tag === "script" && EXECUTABLE.test(attributes.get("type") ?? "");
      // Pages name the same file from different depths, and with different versions.
      if (isInScript) scripts.push(attributes.get("src")?.replace(/^(\.\.?\/)+|\?.*/g, "") ?? "");
      if (tag === "body" && attributes.has("onload")) scripts.push(attributes.get("onload") ?? "");
      empty = CONTAINER.test(tag)
        ? (attributes.get("id") ?? (tag.includes("-") ? tag : undefined))
        : undefined;
    },
    close() {
      if (empty) containers.add(empty.replace(/\d+/g, ""));
      isInScript = false;
      empty = undefined;
    },
    text(start, end) {
      if (isInScript) scripts.push(html.slice(start, end).replace(/\d+/g, ""));
      else if (empty && html.slice(start, end).trim().length > "Loading, please wait…".length)
        empty = undefined;
    },
  });
  return scripts.length > 0 ? fingerprint([...scripts, ...containers].join("\n")) : undefined;
}
