import type { HTMLInputAttributes } from "svelte/elements";

/** The attributes of a field for a site's address. `type="url"` would refuse an address without a scheme. */
export const ADDRESS_INPUT = {
  placeholder: "example.com",
  inputmode: "url",
  autocapitalize: "off",
  spellcheck: false,
} satisfies HTMLInputAttributes;
