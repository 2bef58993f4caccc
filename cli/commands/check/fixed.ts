import type { GraphNode, Resource } from "../../../worker/model/graph/graph.ts";
import { isInScope } from "../../../worker/model/url/scope.ts";
import type { KnownFault } from "./baseline-file.ts";
import { pageKey, portable } from "./fault.ts";
import { withoutFragment } from "./places.ts";
import type { CheckReport } from "./report.ts";

type Answer = GraphNode | Resource;

const isGone = ({ status }: Answer): boolean => status === 404 || status === 410;
const isWhole = (answer: Answer): boolean => answer.verdict === "ok" && !("truncated" in answer);

/** Whether a fault that this check did not meet is really gone, or was only out of its sight. */
export function fixedTest(report: CheckReport): (fault: KnownFault) => boolean {
  const { scope, stop } = report.view.header;
  const answers = new Map<string, Answer>();
  for (const [url, answer] of report.answers) answers.set(pageKey(portable(url, report)), answer);
  const sawAll = sawEveryPage(report);

  return ({ source, target, kind }) => {
    const to = answers.get(pageKey(withoutFragment(target)));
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
function sawEveryPage({ view, answers }: CheckReport): boolean {
  const { scope, stop, options } = view.header;
  if (stop !== "complete" || options.include) return false;
  for (const answer of answers.values()) {
    const isPage = "id" in answer || (answer.kind === "page" && isInScope(scope, answer.url));
    if (isPage && !isWhole(answer) && !isGone(answer)) return false;
  }
  return true;
}
