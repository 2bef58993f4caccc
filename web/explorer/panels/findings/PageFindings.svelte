<!-- @component What is wrong with a page, and with the links in it. -->
<script lang="ts">
import type { GraphNode } from "../../../../worker/model/graph/graph.ts";
import { describePlace } from "../../../../worker/model/reports/places.ts";
import type { Finding } from "../../../../worker/model/rules/finding.ts";
import { spotOf } from "../../../../worker/model/rules/finding.ts";
import { isAboutPage } from "../../../../worker/model/rules/table.ts";
import { counted } from "../../../../worker/model/text.ts";
import Severity from "../../../findings/Severity.svelte";
import { formatCount } from "../../../ui/format.ts";
import { causesOf } from "../../graph/causes.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import ListPart from "../parts/ListPart.svelte";
import { showOpenCause } from "./scroll.ts";

const { node }: { node: GraphNode } = $props();
const exploration = getExploration();
const { graph, lookup } = $derived(exploration);
const findings = $derived(lookup.findingsOn(node.id));
const stylesheets = $derived(
  new Set(
    node.resources.flatMap((index) => {
      const resource = graph.graph.resources[index];
      return resource?.kind === "stylesheet" ? (resource.redirectsTo ?? resource.url) : [];
    }),
  ),
);

function place(finding: Finding): string {
  const { url, from } = finding;
  const [first] = from;
  if (first && isAboutPage(finding)) {
    return (
      describePlace(finding, first) + (from.length > 1 ? `, and ${formatCount(from.length - 1)} more` : "")
    );
  }
  const link = from.find((each) => each.url === node.url);
  if (link) {
    const spot = `${link.line ? "On" : "At"} ${spotOf(link) || "run time"}${link.text && `, “${link.text}”`}`;
    return finding.word ? spot : `${spot} → ${lookup.path(url)}`;
  }
  const sheet = from.find((each) => stylesheets.has(each.url));
  if (sheet) return `In ${lookup.path(sheet.url)}, on line ${sheet.line} → ${lookup.path(url)}`;
  return from.length > 0 ? `${lookup.path(url)}, linked from ${counted(from.length, "page")}` : "This page";
}

function open(finding: Finding): void {
  exploration.chooseCause(causesOf(exploration.graph).find((cause) => cause.findings.includes(finding)));
  showOpenCause();
  document.getElementById("tab-findings")?.focus();
}
</script>

{#snippet row(finding: Finding)}
  <button type="button" class="item" onclick={() => open(finding)}>
    <Severity severity={finding.severity} />
    <span class="grow breakable">
      {finding.message}
      <span class="small quiet">{place(finding)}</span>
    </span>
  </button>
{/snippet}

<ListPart title="Findings" items={findings} first={3} {row} />

<style>
button {
  align-items: start;
  padding-block: var(--space-1);
  white-space: normal;
}

.small {
  display: block;
}
</style>
