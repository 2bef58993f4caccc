import type { Content } from "../../../store/entry.ts";
import { faultsAt } from "../../observations.ts";
import { scriptRule } from "./script-rule.ts";

export const scriptIndexing = scriptRule(
  {
    id: "script-indexing",
    label: "Canonical link or noindex that scripts set",
    title: "Canonical links or noindex that scripts set",
    advice: "Send both in the HTML as they are meant, since a search engine may act before it runs scripts.",
    points: 10,
  },
  () =>
    ({ content }) =>
      faultsAt(Array.from(changesIn(content), (text) => ({ line: 0, text }))),
);

function* changesIn({ canonical, noindex, sent = {} }: Content): Generator<string> {
  if (sent.canonical !== undefined)
    yield `Scripts change the canonical link from ${sent.canonical || "none"} to ${canonical ?? "none"}`;
  if (sent.noindex === "") yield "Scripts add noindex";
  else if (sent.noindex && !noindex) yield "Scripts remove noindex";
}
