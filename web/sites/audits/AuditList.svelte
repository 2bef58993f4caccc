<script lang="ts">
import type { CatalogueSearch } from "../../../worker/model/catalogue/search.ts";
import Sparkline from "../../charts/Sparkline.svelte";
import { formatCount } from "../../ui/format.ts";
import Heading from "../../ui/Heading.svelte";
import Icon from "../../ui/icons/Icon.svelte";
import ListTable from "../controls/ListTable.svelte";
import { List } from "../live.svelte.ts";
import AuditDialog from "./AuditDialog.svelte";
import { describeAudit } from "./kinds.ts";

const list = new List<CatalogueSearch>(() => "/audits");
let adding = $state(false);
</script>

<Heading
  title="Custom audits"
  about="Find pages across your sites by text, regular expression, CSS selector or resource URL."
>
  <button type="button" class="primary" onclick={() => (adding = true)}>
    <Icon name="plus" /> New audit
  </button>
</Heading>
<div class="card">
  <ListTable
    {list}
    empty={{
      title: "Where does the old name still appear?",
      text: "Search once, or save an audit to run with every scan and watch its count go down to zero.",
    }}
  >
    {#snippet headings()}
      <th>Audit</th>
      <th class="extra">Trend</th>
      <th class="number">Pages</th>
      <th class="number">Sites</th>
    {/snippet}
    {#snippet cells(audit)}
      <td class="main">
        <div class="row">
          <a class="name clip" href="/sites/audits/{audit.id}">{audit.name}</a>
          {#if audit.saved}
            <span class="badge quiet">Saved</span>
          {/if}
          {#if audit.progress.pending > 0}
            <span class="badge info">Searching</span>
          {/if}
        </div>
        <p class="small quiet clip">{describeAudit(audit)}</p>
      </td>
      <td class="extra"><Sparkline values={audit.history.map(({ pages }) => pages)} /></td>
      <td class="number">{formatCount(audit.found.pages)}</td>
      <td class="number">{formatCount(audit.found.sites)}</td>
    {/snippet}
  </ListTable>
</div>
{#if adding}
  <AuditDialog onclose={() => (adding = false)} />
{/if}
