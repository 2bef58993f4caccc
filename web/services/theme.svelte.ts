import { MediaQuery } from "svelte/reactivity";
import { recall, remember } from "./storage.ts";

type ColourScheme = "light" | "dark";

/** The system's theme, until the user chooses the other one. */
class ThemeChoice {
  readonly #systemIsDark = new MediaQuery("prefers-color-scheme: dark");
  #chosen = $state(recall("theme"));

  constructor() {
    document.documentElement.dataset.theme = this.#chosen;
  }

  get current(): ColourScheme {
    return this.#chosen === "light" || this.#chosen === "dark" ? this.#chosen : this.#system;
  }

  get other(): ColourScheme {
    return this.current === "dark" ? "light" : "dark";
  }

  get #system(): ColourScheme {
    return this.#systemIsDark.current ? "dark" : "light";
  }

  toggle(): void {
    this.#chosen = this.other === this.#system ? "" : this.other;
    document.documentElement.dataset.theme = this.#chosen;
    remember("theme", this.#chosen);
  }
}

export const theme = new ThemeChoice();
