/** Trees of numbers that are joined one to another, and that find a number's root in a few steps. */
export class Roots {
  /** By number: another that lies nearer its root. */
  readonly #shortcuts = new Map<number, number>();

  /** Puts one number under another, unless it lies under one already or that would make a circle. */
  join(child: number, parent: number): boolean {
    const root = this.rootAbove(parent) ?? parent;
    if (root === child || this.#shortcuts.has(child)) return false;
    this.#shortcuts.set(child, root);
    return true;
  }

  /** Nothing for a number that lies under no other. */
  rootAbove(child: number): number | undefined {
    let root = this.#shortcuts.get(child);
    if (root === undefined) return undefined;
    for (let next = this.#shortcuts.get(root); next !== undefined; next = this.#shortcuts.get(root)) {
      // Halving the chain keeps the next lookup short.
      const further = this.#shortcuts.get(next) ?? next;
      this.#shortcuts.set(root, further);
      root = further;
    }
    return root;
  }
}
