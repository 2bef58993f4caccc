import type { Graph } from "../../worker/model/graph/graph.ts";
import type { LayoutRunner } from "../layout/runner.ts";
import { applyPlacement, planOf, type Scene, type Staging, stage } from "./scene/scene.ts";

const GROWTH_A_LAYOUT = 1.15;
/** A slow crawl is shown this often even if it has grown less. */
const STALE_MS = 2500;

/** Decides when to lay out. One layout runs at a time, and then only the newest request. */
export class Director {
  readonly #runner: LayoutRunner;
  readonly #onScene: (scene: Scene, growing: boolean) => void;
  #staging: Staging = { sizeBy: "bytes" };
  #latest: { graph: Graph; growing: boolean } | null = null;
  /** What is on screen, or on its way there. */
  #taken: { graph: Graph; growing: boolean } | null = null;
  #isDue = false;
  #isRunning = false;
  #isPaused = false;
  /** Changes with `clear`, so that a layout of the last site is dropped. */
  #era = 0;
  #staleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(runner: LayoutRunner, onScene: (scene: Scene, growing: boolean) => void) {
    this.#runner = runner;
    this.#onScene = onScene;
  }

  get isBusy(): boolean {
    return this.#isRunning;
  }

  /** Whether another layout will follow the one that is running. */
  get isBehind(): boolean {
    return this.#isDue;
  }

  offer(graph: Graph, growing: boolean): void {
    this.#latest = { graph, growing };
    if (this.#isPaused || (graph === this.#taken?.graph && growing === this.#taken.growing)) return;
    const hasGrown = graph.nodes.length >= GROWTH_A_LAYOUT * (this.#taken?.graph.nodes.length ?? 0);
    // A folded graph changes when a section is opened, and then its nodes have new ids.
    if (!growing || hasGrown || this.#staging.hidden) this.#take();
    else if (graph.nodes.length !== this.#taken?.graph.nodes.length)
      this.#staleTimer ??= setTimeout(() => this.#take(), STALE_MS);
  }

  /** Works even in a pause, on the graph that is shown. */
  restage(staging: Partial<Staging>): void {
    this.#staging = { ...this.#staging, ...staging };
    this.#request();
  }

  pause(): void {
    this.#isPaused = true;
    this.#stopTimer();
  }

  resume(): void {
    this.#isPaused = false;
    if (this.#latest?.graph !== this.#taken?.graph || this.#latest?.growing !== this.#taken?.growing)
      this.#take();
  }

  clear(): void {
    this.#era++;
    this.#latest = this.#taken = null;
    this.#isPaused = false;
    this.#staging = { sizeBy: this.#staging.sizeBy };
    this.#stopTimer();
  }

  #stopTimer(): void {
    clearTimeout(this.#staleTimer);
    this.#staleTimer = undefined;
  }

  #take(): void {
    this.#stopTimer();
    this.#taken = this.#latest;
    this.#request();
  }

  #request(): void {
    this.#isDue = true;
    if (!this.#isRunning && this.#taken) void this.#run();
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    try {
      // Several calls in a row cost one layout.
      await Promise.resolve();
      while (this.#isDue && this.#taken) {
        this.#isDue = false;
        const era = this.#era;
        const { graph, growing } = this.#taken;
        const scene = stage(graph, this.#staging);
        applyPlacement(scene, await this.#runner.run(planOf(scene)));
        if (era === this.#era) this.#onScene(scene, growing);
      }
    } finally {
      this.#isRunning = false;
    }
  }
}
