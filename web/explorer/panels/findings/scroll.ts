import { tick } from "svelte";
import { afterNextFrame } from "../../state/exploration.svelte.ts";

/** Scrolls as little as will show the open cause, or its beginning if it is taller than the panel. */
export function showOpenCause(): void {
  afterNextFrame(() => {
    const cause = document.querySelector("#panel .cause.open");
    for (const part of [cause, cause?.firstElementChild]) part?.scrollIntoView({ block: "nearest" });
  });
}

/** Keeps a row where it is on the screen while `change` closes a cause above it. */
export async function holdInPlace(row: Element, change: () => void): Promise<void> {
  const { top } = row.getBoundingClientRect();
  change();
  await tick();
  row.closest("#panel")?.scrollBy(0, row.getBoundingClientRect().top - top);
}
