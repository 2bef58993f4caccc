import { api } from "../../services/api.ts";
import { sendEdit, showToast } from "../actions.svelte.ts";

const SECTIONS = [
  { path: "", name: "Larkfield Gardens", owner: "Web team", tags: ["main"], profile: "default" },
  { path: "visit/", name: "Visit", owner: "Visitor services", tags: ["tickets"], profile: "campaign" },
  { path: "gardens/", name: "The gardens", owner: "Visitor services", tags: ["guide"], profile: "default" },
  { path: "plants/", name: "Plant finder", owner: "Science", tags: ["guide"], profile: "documentation" },
  { path: "learn/", name: "Learn", owner: "Science", tags: ["tickets"], profile: "documentation" },
  { path: "journal/", name: "Journal", owner: "Web team", tags: ["news"], profile: "archive" },
  { path: "shop/", name: "Shop", owner: "Retail", tags: ["tickets", "shop"], profile: "campaign" },
];

const AUDIT = { name: "Mentions of the orchard", kind: "text", query: "orchard", saved: true, run: false };

/** Makes a site of each of the demo's sections, saves an audit, and scans them all. */
export async function fillWithDemo(demo: string): Promise<void> {
  const sites = SECTIONS.map(({ path, ...site }) => ({
    ...site,
    url: demo + path,
    every: "daily",
    options: { scope: "prefix" },
  }));
  // The audit comes first, since a site's first scan may start as soon as it is added.
  const calls = [["/audits", AUDIT] as const, ...sites.map((site) => ["", site] as const)];
  for (const [route, json] of calls) {
    const { problem } = await api(`/api/sites${route}`, { json });
    if (problem) return showToast(problem.detail, true);
  }
  const problem = await sendEdit("/scans", { json: {} });
  if (problem) showToast(problem.detail, true);
}
