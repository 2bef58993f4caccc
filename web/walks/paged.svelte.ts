import type { Problem } from "../../worker/model/problem.ts";
import { api } from "../services/api.ts";
import { Load } from "../services/load.svelte.ts";

const LIMIT = 1000;

interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** A list route as state: its first page, and the others as they are asked for. Make it in a component's script. */
export class Paged<Item> {
  readonly #path: () => string;
  readonly #first: Load<Page<Item>>;

  constructor(route: () => string) {
    const path = $derived(`${route()}${route().includes("?") ? "&" : "?"}limit=${LIMIT}`);
    this.#path = () => path;
    this.#first = new Load(this.#path);
  }

  /** Undefined until the first page has come. */
  get items(): Item[] | undefined {
    return this.#first.value?.items;
  }

  get problem(): Problem | undefined {
    return this.#first.problem;
  }

  get loading(): boolean {
    return this.#first.loading;
  }

  get hasMore(): boolean {
    return Boolean(this.#first.value?.next);
  }

  reload(): void {
    this.#first.reload();
  }

  async more(): Promise<void> {
    const held = this.#first.value;
    if (!held?.next || this.loading) return;
    const { value, problem } = await api<Page<Item>>(`${this.#path()}&cursor=${held.next}`);
    if (this.#first.value !== held) return;
    this.#first.problem = problem;
    if (value) this.#first.value = { items: [...held.items, ...value.items], next: value.next };
  }
}
