// A folder of values by their keys. Each run writes what it adds to one new file, a pack, which is never changed
// again. So runs need no lock, and a damaged or missing pack only means that its pages are read afresh.
// A pack is its values, then their index as JSON, and then the offset of that index.

import * as fs from "node:fs";
import { basename, join } from "node:path";
import { crc32 } from "node:zlib";
import { Refusal } from "../../../worker/model/problem.ts";

declare const BUILD_ID: string;

/** The build's id is the version of the format, too. */
const PACK_NAME = /^sitelume-(\w+)-\d+-\w+\.(pack|draft)$/;
const MOST_BYTES = 1_000_000_000;
const MOST_PACKS = 50;
const OFFSET_BYTES = 6;
/** A draft that has not grown for so long was left by a run that was killed. */
const ABANDONED_MS = 24 * 3_600_000;

type Place = [key: string, offset: number, length: number, checksum: number];

interface Pack {
  path: string;
  descriptor: number;
  isUsed?: true;
}

export class Packs {
  readonly #folder: string;
  readonly #mostBytes: number;
  readonly #packs: Pack[] = [];
  readonly #places = new Map<string, [Pack, Place]>();
  readonly #draft: Pack;
  readonly #added: Place[] = [];
  #size = 0;

  constructor(folder: string, mostBytes = MOST_BYTES) {
    this.#folder = folder;
    this.#mostBytes = mostBytes;
    const path = join(
      folder,
      `sitelume-${BUILD_ID}-${Date.now()}-${Math.random().toString(36).slice(2)}.draft`,
    );
    try {
      fs.mkdirSync(folder, { recursive: true });
      this.#draft = { path, descriptor: fs.openSync(path, "ax", 0o600) };
    } catch (error) {
      throw new Refusal(400, `Cannot keep a page cache in ${folder}: ${(error as Error).message}`);
    }
    // Their names put the newest last, so its values count.
    for (const name of fs.readdirSync(folder).sort()) {
      const [, build, kind] = PACK_NAME.exec(name) ?? [];
      if (build === BUILD_ID && kind === "pack") attempt(() => this.#open(join(folder, name)));
    }
  }

  get(key: string): Buffer | undefined {
    const known = this.#places.get(key);
    if (!known) return undefined;
    const [pack, [, offset, length, checksum]] = known;
    const value = attempt(() => read(pack, offset, length));
    if (!value || crc32(value, crc32(key)) !== checksum) return undefined;
    pack.isUsed = true;
    return value;
  }

  /** Later runs get the value, if there is room for it. */
  set(key: string, value: Uint8Array): void {
    if (this.#size + value.length > this.#mostBytes) return;
    attempt(() => fs.writeFileSync(this.#draft.descriptor, value));
    this.#added.push([key, this.#size, value.length, crc32(value, crc32(key))]);
    this.#size += value.length;
  }

  close(): void {
    const { path, descriptor } = this.#draft;
    const isWritten = this.#added.length > 0 && attempt(() => this.#writeIndex());
    for (const older of this.#packs) {
      if (older.isUsed) attempt(() => fs.utimesSync(older.path, new Date(), new Date()));
      fs.closeSync(older.descriptor);
    }
    fs.closeSync(descriptor);
    const pack = path.replace(/draft$/, "pack");
    attempt(() => (isWritten ? fs.renameSync(path, pack) : fs.rmSync(path)));
    if (isWritten) attempt(() => this.#prune(basename(pack)));
  }

  #open(path: string): void {
    const pack = { path, descriptor: fs.openSync(path, "r") };
    this.#packs.push(pack);
    const end = fs.fstatSync(pack.descriptor).size - OFFSET_BYTES;
    const start = read(pack, end, OFFSET_BYTES).readUIntLE(0, OFFSET_BYTES);
    const index: Place[] = JSON.parse(read(pack, start, end - start).toString());
    for (const place of index) this.#places.set(place[0], [pack, place]);
  }

  #writeIndex(): true {
    const offset = Buffer.alloc(OFFSET_BYTES);
    offset.writeUIntLE(this.#size, 0, OFFSET_BYTES);
    fs.writeFileSync(
      this.#draft.descriptor,
      Buffer.concat([Buffer.from(JSON.stringify(this.#added)), offset]),
    );
    return true;
  }

  /** Removes the packs that were used longest ago, until the rest fit beside the new one. */
  #prune(newest: string): void {
    const others = fs
      .readdirSync(this.#folder)
      .filter((name) => PACK_NAME.test(name) && name !== newest)
      .map((name) => ({ path: join(this.#folder, name), stats: fs.statSync(join(this.#folder, name)) }))
      .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
    let bytes = this.#size;
    for (const [at, { path, stats }] of others.entries()) {
      bytes += stats.size;
      const mustGo = path.endsWith(".draft")
        ? Date.now() - stats.mtimeMs > ABANDONED_MS
        : at + 1 >= MOST_PACKS || bytes > this.#mostBytes;
      if (mustGo) fs.rmSync(path, { force: true });
    }
  }
}

function read({ descriptor }: Pack, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  fs.readSync(descriptor, bytes, 0, length, offset);
  return bytes;
}

/** No fault of a cache may cost a crawl. */
function attempt<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
