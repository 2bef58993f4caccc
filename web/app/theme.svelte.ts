import { MediaQuery } from "svelte/reactivity";
import type { Theme } from "../map/theme.ts";
import { recall, remember } from "../ui/stored.ts";

/** The system's theme, until the user chooses the other one. */
class ThemeChoice {
  readonly #systemIsDark = new MediaQuery("prefers-color-scheme: dark");
  #chosen = $state(recall("theme"));

  constructor() {
    document.documentElement.dataset.theme = this.#chosen;
  }

  get current(): Theme {
    return this.#chosen === "light" || this.#chosen === "dark" ? this.#chosen : this.#system;
  }

  get other(): Theme {
    return this.current === "dark" ? "light" : "dark";
  }

  get #system(): Theme {
    return this.#systemIsDark.current ? "dark" : "light";
  }

  toggle(): void {
    this.#chosen = this.other === this.#system ? "" : this.other;
    document.documentElement.dataset.theme = this.#chosen;
    remember("theme", this.#chosen);
  }
}

export const theme = new ThemeChoice();
