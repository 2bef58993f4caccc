<!-- @component Stands in for a part of the app whose script could not be fetched. -->
<script lang="ts" module>
export const NOT_LOADED = {
  title: "This part of sitelume could not be loaded",
  detail: "Its server is out of reach, or has been updated since this page was opened.",
};
</script>

<script lang="ts">
import ProblemNotice from "./ProblemNotice.svelte";
</script>

<div class="page">
  <ProblemNotice problem={NOT_LOADED}>
    <button type="button" onclick={() => location.reload()}>Reload the page</button>
  </ProblemNotice>
</div>
