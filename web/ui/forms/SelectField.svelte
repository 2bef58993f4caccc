<!-- @component A drop-down with its label, which stands above it unless it is `inline`. -->
<script lang="ts" generics="Value">
interface Props {
  label: string;
  /** The labels by value. Use pairs for values that are not strings, or that may look like numbers. */
  choices: Record<string, string | { label: string }> | [Value, string][];
  value: Value;
  inline?: boolean;
  required?: boolean;
}

let { label, choices, value = $bindable(), inline, required }: Props = $props();
</script>

<label class={inline ? "row" : "field"}>
  {label}
  <select {required} bind:value>
    {#each Array.isArray(choices) ? choices : Object.entries(choices) as [each, text] (each)}
      <option value={each}>{typeof text === "string" ? text : text.label}</option>
    {/each}
  </select>
</label>

<style>
.row select {
  max-width: 170px;
}
</style>
