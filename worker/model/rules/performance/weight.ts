import type { Link } from "../../store/entry.ts";
import type { Observation, Page, Rule } from "../rule.ts";
import { assetResponse, loadedBy } from "./delivery.ts";

export const weight: Rule = {
  id: "weight",
  category: "performance",
  label: "Heavy page",
  title: "Heavy pages",
  advice: "Scale and recompress images, drop unused scripts, and split very long pages.",
  needs: "dom",
  dependsOn: "assets",
  points: 30,
  threshold: "pageKilobytes",
  judge({ data, learn }) {
    const bytes = new Float32Array(data.size);
    learn((url) => {
      bytes[url.entry.id] = assetResponse(url)?.bytes ?? 0;
    });
    return (page) => weigh(page, bytes);
  },
};

/**
 * A browser takes only one of an image's sizes and formats, so each image counts at the mean size of all.
 * For a rendered page, the code and data that the browser loaded count in place of what its markup names.
 */
function weigh(page: Page, bytes: Float32Array): Observation {
  const loaded = loadedBy(page);
  const images = loaded.filter(({ kind }) => kind === "image");
  const sum = (links: Link[]): number => links.reduce((total, { to }) => total + (bytes[to] ?? 0), 0);
  const shown = Math.max(1, images.length - (page.facts.spareImages ?? 0));
  const imageBytes = images.length > 0 ? (sum(images) * shown) / images.length : 0;
  const fonts = loaded.filter(({ kind }) => kind === "font");
  const codeBytes = page.content.loadedBytes ?? sum(loaded) - sum(images) - sum(fonts);
  const value = Math.round(((page.response.bytes ?? 0) + codeBytes + sum(fonts) + imageBytes) / 1000);
  return { value, detail: `${value.toLocaleString("en")} kB` };
}
