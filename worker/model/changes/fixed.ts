import type { GraphNode, Resource } from "../graph/graph.ts";
import { withoutFragment } from "../url/anchors.ts";
import { isInScope } from "../url/scope.ts";
import { hasRun, isGone, isWhole, wasJudged } from "./judged.ts";
import type { CheckedSite, KnownFault } from "./known-fault.ts";
import { pageKey, portable } from "./known-fault.ts";

type Answer = GraphNode | Resource;

/** Whether a fault that this check did not meet is really gone, or was only out of its sight. */
export function fixedTest(site: CheckedSite): (fault: KnownFault) => boolean {
  const { header } = site.view;
  const { scope, stop } = header;
  const answers = new Map<string, Answer>();
  for (const [url, answer] of site.answers) answers.set(pageKey(portable(url, site)), answer);
  const sawAll = sawEveryPage(site);

  return ({ source, target, kind }) => {
    if (!hasRun(kind, header)) return false;
    const to = answers.get(pageKey(withoutFragment(target)));
    if (to && source === target) return wasJudged(kind, to, stop);
    if (to && to.verdict !== "broken" && !isWhole(to)) return false;
    if (to?.verdict === "ok" && kind !== "missing-anchor") return true;
    if (source === "") return scope === null && stop === "complete";

    const from = answers.get(pageKey(source));
    if (!from) return sawAll && isInScope(scope, `https://${scope?.host}${source}`);
    const wasRead = "id" in from || from.kind === "stylesheet";
    return isGone(from) || (wasRead && isWhole(from));
  };
}

/** Behind a page that was skipped, cut off or down, there may be others. */
function sawEveryPage({ view, answers }: CheckedSite): boolean {
  const { scope, stop, options } = view.header;
  if (stop !== "complete" || options.include) return false;
  for (const answer of answers.values()) {
    const isPage = "id" in answer || (answer.kind === "page" && isInScope(scope, answer.url));
    if (isPage && !isWhole(answer) && !isGone(answer)) return false;
  }
  return true;
}
