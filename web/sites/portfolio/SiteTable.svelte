<script lang="ts">
import type { CatalogueSite, SiteSort } from "../../../worker/model/catalogue/site.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import Icon from "../../ui/icons/Icon.svelte";
import { sortQuery } from "../../ui/lists/columns.ts";
import { hrefWith, selection } from "../address.ts";
import Listed from "../controls/Listed.svelte";
import { List } from "../live.svelte.ts";
import { CATEGORY_LABELS } from "../words.ts";
import SiteRow from "./SiteRow.svelte";
import { presentSort } from "./sorts.ts";

const ORDERS = { asc: "ascending", desc: "descending" } as const;

const sort = $derived(presentSort());
/** In a ranking, a locale version has a place of its own: a bad one must not hide under a good parent. */
const grouped = $derived(sortQuery(sort).sort === "name");
const list = new List<CatalogueSite>(
  () => "",
  () => ({ ...selection(), ...sortQuery(sort), grouped: String(grouped) }),
);
</script>

{#snippet heading(key: SiteSort, label: string, classes: string, first: string = key)}
  {const order = $derived(sortQuery(sort).sort === key ? sortQuery(sort).order : undefined)}
  {const reversed = $derived(order === "asc" ? `-${key}` : key)}
  <th class={classes} aria-sort={order && ORDERS[order]}>
    <a class="name" href={hrefWith({ sort: order ? reversed : first })}>
      {label}{#if order}
        <Icon name={order === "asc" ? "up" : "down"} />
      {/if}
    </a>
  </th>
{/snippet}

<Listed
  {list}
  empty={{ title: "No site matches", text: "Try fewer words or filters, or look among the archived sites." }}
>
  {#snippet children(sites)}
    <table>
      <thead>
        <tr>
          {@render heading("name", "Site", "")}
          {@render heading("owner", "Owner", "extra")}
          {@render heading("normalised", "Score", "middle")}
          {@render heading("change", "Change", "number")}
          <th class="extra">Trend</th>
          {#each CATEGORIES as category (category)}
            {@render heading(category, CATEGORY_LABELS[category], "middle roomy tight")}
          {/each}
          {@render heading("broken", "Broken", "number extra", "-broken")}
          {@render heading("scannedAt", "Scanned", "number extra", "-scannedAt")}
        </tr>
      </thead>
      <tbody>
        {#each sites as site (site.id)}
          <SiteRow {site} {grouped} />
        {/each}
      </tbody>
    </table>
  {/snippet}
</Listed>

<style>
th.tight {
  padding-inline: 5px;
}

th[aria-sort] {
  color: var(--text);
}
</style>
