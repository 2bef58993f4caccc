import type { CauseGroup } from "../../../../worker/model/reports/cause-groups.ts";
import { ruleOf } from "../../../../worker/model/rules/table.ts";

const BY_SHAPE: Partial<Record<CauseGroup["shape"], string>> = {
  tools:
    "The site's software made these links, such as those to pages that nobody has written. They seldom need mending.",
  template: "The same link is on all these pages, so it is probably in a template.",
  name: "This is probably one relative link in a template.",
  folder: "If the folder has moved, one redirect rule mends them all.",
};

export function adviceOn({ kind, shape }: CauseGroup): string {
  const hint = shape === "folder" && kind !== "broken" ? undefined : BY_SHAPE[shape];
  return [hint, ruleOf(kind)?.advice].filter(Boolean).join(" ");
}
