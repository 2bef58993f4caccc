<script lang="ts">
import { FIELD_NAMES, FIELDS } from "../../worker/model/walk/fields.ts";
import { type Filter, OPERATORS, writeFilter } from "../../worker/model/walk/filter.ts";
import Dialog from "../ui/Dialog.svelte";
import { faultIn } from "./views.ts";

const EXAMPLES = { text: "/docs/", number: "1", time: "2026-12-25 10:00" };

const { onadd, onclose }: { onadd: (filter: string) => void; onclose: () => void } = $props();
const filter: Filter = $state({ field: "page", operator: "^=", value: "" });
let fault: string | undefined = $state();

function suggestOperator(): void {
  const { field } = filter;
  const isRange = field === "dur" || field === "seq" || FIELDS[field].kind === "time";
  filter.operator = isRange ? ">=" : FIELDS[field].kind === "text" ? "^=" : "=";
}

function add(event: SubmitEvent): void {
  event.preventDefault();
  const text = writeFilter({ ...filter, value: filter.value.trim() });
  fault = faultIn(text);
  if (fault) return;
  onadd(text);
  onclose();
}
</script>

<Dialog title="Add a filter" {onclose}>
  <form class="stack" onsubmit={add}>
    <div class="row wrap">
      <label class="field">
        Field
        <select bind:value={filter.field} onchange={suggestOperator}>
          {#each FIELD_NAMES as name (name)}
            <option value={name}>{FIELDS[name].label}</option>
          {/each}
        </select>
      </label>
      <label class="field">
        Test
        <select bind:value={filter.operator}>
          {#each Object.entries(OPERATORS) as [operator, { label }] (operator)}
            <option value={operator}>{label}</option>
          {/each}
        </select>
      </label>
      <label class="field value">
        Value
        <input
          autocapitalize="off"
          placeholder={EXAMPLES[FIELDS[filter.field].kind]}
          bind:value={filter.value}
        >
      </label>
    </div>
    {#if fault}
      <p class="error breakable" role="alert">{fault}</p>
    {/if}
    <div><button type="submit" class="primary">Filter</button></div>
  </form>
</Dialog>

<style>
.value {
  flex: 1 1 120px;
}
</style>
