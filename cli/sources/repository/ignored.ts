import ignore, { type Ignore } from "ignore";

/** The patterns of one .gitignore, and the name of the folder that it lies in, with its slash. */
interface Layer {
  folder: string;
  patterns: Ignore;
}

const matcher = (): Ignore => ignore({ ignoreCase: false, allowRelativePaths: true });

/** What the .gitignore files in and above one folder leave out. A folder's name ends with a slash. */
export class Ignored {
  /** The nearest first. */
  readonly #layers: Layer[];

  /** Packages are left out even of a folder that has no .gitignore. */
  constructor(layers: Layer[] = [{ folder: "", patterns: matcher().add("node_modules/") }]) {
    this.#layers = layers;
  }

  has(name: string): boolean {
    for (const { folder, patterns } of this.#layers) {
      const { ignored, unignored } = patterns.test(name.slice(folder.length));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** The same for a folder that is not left out, which may have a .gitignore of its own. */
  inside(name: string, gitignore: string): Ignored {
    const outer = name ? this.#layers.map((layer) => admitting(name, layer)) : this.#layers;
    const own = gitignore ? [{ folder: name, patterns: matcher().add(gitignore.normalize()) }] : [];
    return new Ignored([...own, ...outer]);
  }
}

/** A layer that was overruled on a folder would still leave out all that the folder holds. */
function admitting(name: string, layer: Layer): Layer {
  const path = name.slice(layer.folder.length);
  if (!layer.patterns.ignores(path)) return layer;
  const exception = `!/${path.replace(/[*?[\]\\]/g, "\\$&")}`;
  return { ...layer, patterns: matcher().add(layer.patterns).add(exception) };
}
