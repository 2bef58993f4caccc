import type { Edition } from "../../editions/edition.ts";
import { compareVersions, numberIn } from "../../editions/marks.ts";
import { isSameVersion } from "../../editions/switchers.ts";
import { groupBy, tally } from "../../lists.ts";
import { counted } from "../../text.ts";
import { FINE, faultIf, type RuleSpec } from "../rule.ts";

const VERSIONS_NAMED = 10;

export const oldVersions: RuleSpec = {
  id: "old-versions",
  label: "Old versions that search engines may index",
  title: "Old versions that search engines may index",
  advice: "Mark the pages of old versions noindex, or name their current twins as canonical.",
  dependsOn: "pages",
  points: 4,
  siteWide: true,
  judge:
    ({ editions, indexing, entryOf }) =>
    () => {
      const old = oldEditions(editions.list);
      if (old.length === 0) return undefined;
      const indexable = new Map<string | undefined, number>();
      for (const node of entryOf.keys()) if (indexing.isIndexable(node)) tally(indexable, editions.of(node));
      const exposed = old.filter(({ id }) => indexable.has(id));
      if (exposed.length === 0) return FINE;
      const pages = exposed.reduce((sum, { id }) => sum + (indexable.get(id) ?? 0), 0);
      const versions = [...groupBy(exposed, ({ version }) => version).keys()];
      const names =
        versions.slice(0, VERSIONS_NAMED).join(", ") + (versions.length > VERSIONS_NAMED ? ", …" : "");
      return faultIf(`${counted(pages, "page")} of ${counted(versions.length, "old version")}: ${names}`);
    },
};

/** Those with a number that is lower than the start's, or with any number if the start's has none. */
function oldEditions([start, ...others]: Edition[]): Edition[] {
  const current = start?.version && numberIn(start.version) ? start.version : "current";
  const isOld = ({ version = "", home }: Edition): boolean =>
    home !== undefined &&
    numberIn(version) !== "" &&
    !isSameVersion(version, current) &&
    compareVersions(current, version) < 0;
  return others.filter(isOld);
}
