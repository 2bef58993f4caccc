import { NONE } from "../../../store/crawl-index.ts";
import type { Link } from "../../../store/entry.ts";
import { faultsAt } from "../../observations.ts";
import { scriptRule } from "./script-rule.ts";

export const scriptLinks = scriptRule(
  {
    id: "script-links",
    label: "Links that only scripts make",
    title: "Pages with links that only scripts make",
    advice: "Put these links in the HTML that the server sends, since many crawlers run no scripts.",
    points: 10,
  },
  ({ data, nodeOf }) =>
    ({ entry, links }) => {
      const nodeAt = ({ to }: Link): number => nodeOf[to] ?? NONE;
      const clicks = links.filter(({ kind }) => kind === "page");
      // Only the links that the server sent have a line.
      const reached = new Set([NONE, entry.node, ...clicks.filter(({ line }) => line > 0).map(nodeAt)]);
      const made = clicks.filter((link) => !reached.has(nodeAt(link)) && reached.add(nodeAt(link)));
      return faultsAt(made.map(({ to, selector }) => ({ line: 0, text: data.entry(to).url, selector })));
    },
);
