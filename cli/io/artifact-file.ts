import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Artifacts } from "../../worker/model/store/crawl-data.ts";
import type { Id } from "../../worker/model/store/entry.ts";
import type { ArtifactHolder } from "../../worker/model/store/memory-store.ts";
import { writeFailure } from "./output-file.ts";

/** A store has no end at which to close its file, since its graph is read for as long as someone holds it. */
const openFiles = new FinalizationRegistry(closeSync);

/** Keeps a crawl's artifacts in a temporary file, so that a large site's text takes no memory. */
export class ArtifactFile implements ArtifactHolder {
  readonly #places = new Map<Id, [offset: number, length: number]>();
  #descriptor: number | undefined;
  #size = 0;

  set(id: Id, artifacts: Artifacts): void {
    const bytes = Buffer.from(JSON.stringify(artifacts));
    try {
      this.#descriptor ??= this.#open();
      writeFileSync(this.#descriptor, bytes);
    } catch (error) {
      throw writeFailure(`a temporary file in ${tmpdir()}`, error);
    }
    this.#places.set(id, [this.#size, bytes.length]);
    this.#size += bytes.length;
  }

  get(id: Id): Artifacts | undefined {
    const place = this.#places.get(id);
    if (!place || this.#descriptor === undefined) return undefined;
    const [offset, length] = place;
    const bytes = Buffer.allocUnsafe(length);
    readSync(this.#descriptor, bytes, 0, length, offset);
    return JSON.parse(bytes.toString());
  }

  /** The file loses its name at once, so nothing is left behind however the process ends. */
  #open(): number {
    const path = join(tmpdir(), `sitelume-${randomUUID()}`);
    const descriptor = openSync(path, "ax+", 0o600);
    rmSync(path);
    openFiles.register(this, descriptor);
    return descriptor;
  }
}
