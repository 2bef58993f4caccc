<script lang="ts">
import Findings from "../parts/Findings.svelte";
import Heading from "../parts/Heading.svelte";
import SelectionBar from "./SelectionBar.svelte";
</script>

<Heading title="Findings" about="Broken links and other faults, one address at a time. Errors come first." />
<SelectionBar />
<Findings />
