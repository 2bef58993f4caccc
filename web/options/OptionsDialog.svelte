<script lang="ts">
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import OptionFields from "./OptionFields.svelte";
import { optionsIn } from "./options.ts";

interface Props {
  /** The options to begin with, as a query string. */
  options: string;
  onchoose: (options: string) => void;
  onclose: () => void;
}

const { options, onchoose, onclose }: Props = $props();

function submit(form: FormData): undefined {
  onchoose(optionsIn(form, options));
}
</script>

<FormDialog title="Crawl options" verb="Crawl with these options" {submit} {onclose}>
  <OptionFields {options} />
</FormDialog>
