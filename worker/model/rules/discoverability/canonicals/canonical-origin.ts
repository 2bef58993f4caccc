import type { Rule } from "../../rule.ts";

export const canonicalOrigin: Rule = {
  id: "canonical-origin",
  category: "discoverability",
  label: "Canonical links to another origin",
  title: "Canonical links that nearly all name another origin",
  advice:
    "That is right for a preview or a build folder. On the live site, correct the address that its generator is given.",
  plural: "notes on canonical links",
  byDefault: true,
  comparesPages: true,
  dependsOn: "pages",
  find({ indexing }) {
    const { publishedAt } = indexing.canonicals;
    return ({ entry }) => {
      if (!publishedAt || entry.node !== 0) return undefined;
      const message = `Nearly all canonical links name ${publishedAt.theirs}, so only their paths were compared`;
      return { entry, message, places: [] };
    };
  },
};
