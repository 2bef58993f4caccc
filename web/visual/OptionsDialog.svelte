<script lang="ts">
import Dialog from "../ui/Dialog.svelte";
import OptionFields from "./OptionFields.svelte";
import { optionsIn } from "./options.ts";

interface Props {
  options: string;
  onapply: (options: string) => void;
  onclose: () => void;
}

const { options, onapply, onclose }: Props = $props();

function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
  event.preventDefault();
  onapply(optionsIn(new FormData(event.currentTarget), options));
  onclose();
}
</script>

<Dialog title="Crawl options" {onclose}>
  <form class="stack" onsubmit={submit}>
    <OptionFields {options} />
    <button type="submit" class="primary">Crawl with these options</button>
  </form>
</Dialog>
