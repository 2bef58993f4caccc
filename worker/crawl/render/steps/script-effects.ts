import type { LinkKind } from "../../../model/store/entry.ts";
import type { LivePage, TabStep } from "../tab-step.ts";

/** Images and fonts are not fetched for every rendered page, so they are weighed by its links. */
const WEIGHED: ReadonlySet<LinkKind> = new Set(["script", "stylesheet", "other"]);

/** Notes what a page's scripts loaded, and what the server had said where they changed it. */
export const SCRIPT_EFFECTS: TabStep = {
  async run({ fetched, page: { content }, loaded }: LivePage): Promise<void> {
    const files = loaded.filter(({ kind, status = Infinity }) => WEIGHED.has(kind) && status < 300);
    content.loadedBytes = files.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
    for (const field of ["title", "canonical", "noindex"] as const) {
      const sent = fetched.page.content[field] ?? "";
      if (sent !== (content[field] ?? "")) content.sent = { ...content.sent, [field]: sent };
    }
  },
};
