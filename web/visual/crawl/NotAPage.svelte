<!-- @component Says that the address is a file, which has no links to follow, and offers the site's home page. -->
<script lang="ts">
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import { type CrawlRequest, optionsFor, visualHref } from "../address.ts";

const KINDS: [type: RegExp, name: string][] = [
  [/^application\/pdf/, "a PDF"],
  [/^image\//, "an image"],
  [/^video\//, "a video"],
  [/^audio\//, "a sound file"],
];

const { url, type, request }: { url: string; type: string; request: CrawlRequest } = $props();
const kind = $derived(KINDS.find(([pattern]) => pattern.test(type))?.[1] ?? "a file");
const home = $derived(new URL("/", url).href);
const problem = $derived({
  title: `This address is ${kind}, not a page`,
  detail: `${url} is served as ${type}, so it has no links to map.`,
});
</script>

<ProblemNotice {problem}>
  {#if home !== url}
    <a class="button primary" href={visualHref({ target: home, options: optionsFor(home, request) })}
      >Map the site’s home page</a
    >
  {/if}
  <a class="button" href="/">Map another site</a>
</ProblemNotice>
