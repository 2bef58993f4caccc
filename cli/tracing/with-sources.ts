import type { GraphView } from "../../worker/model/graph/graph.ts";
import { tally } from "../../worker/model/lists.ts";
import type { Referrer } from "../../worker/model/rules/finding.ts";
import { printable } from "../../worker/model/text.ts";
import { isMarkdownFile } from "../sources/folder/file-names.ts";
import { writtenText } from "./linking-file.ts";
import { readSources } from "./source-files.ts";
import { Tracer } from "./tracer.ts";

interface Checked {
  view: GraphView;
  notes?: string[];
}

export const NO_PAIRS =
  "No page was made from the files in --sources, as far as their names and contents show.";
const SAVED = "--sources was not used: a saved graph does not hold all of a page's links.";

/** Reads the sources at once, so that no crawl is lost to a typo. The result names them in a check's findings. */
export function withSources(folders: string[]): <Result extends Checked>(checked: Result) => Result {
  const sources = readSources(folders);
  return (checked) => {
    const { view, notes = [] } = checked;
    if (!view.crawl) return { ...checked, notes: [...notes, SAVED] };
    const tracer = new Tracer(view.crawl, sources);
    if (!tracer.hasPairs) return { ...checked, notes: [...notes, NO_PAIRS] };

    const findings = Array.from(view.findings(), (finding) => ({
      ...finding,
      from: traced(finding.from, tracer),
    }));
    return { ...checked, view: { ...view, findings: () => findings } };
  };
}

/** Places that are equal in every way take their spellings in turn. */
function traced(places: Referrer[], tracer: Tracer): Referrer[] {
  const turns = new Map<string, number>();
  return places.map((place) => {
    const spellings = isMarkdownFile(place.file ?? "") ? [] : tracer.spellingsOf(place);
    const spelling = spellings[tally(turns, JSON.stringify(place)) - 1];
    if (!spelling) return place;
    const sourceHref = printable(writtenText(spelling));
    return { ...place, sourceFile: spelling.file.path, sourceLine: spelling.line, sourceHref };
  });
}
