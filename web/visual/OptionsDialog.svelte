<script lang="ts">
import OptionFields from "../options/OptionFields.svelte";
import { optionsIn } from "../options/options.ts";
import Dialog from "../ui/dialogs/Dialog.svelte";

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
