<script lang="ts">
import Heading from "../../ui/Heading.svelte";
import Findings from "../findings/Findings.svelte";
import SelectionBar from "./SelectionBar.svelte";
</script>

<Heading title="Findings" about="Broken links and other faults, one address at a time. Errors come first." />
<SelectionBar />
<Findings />
