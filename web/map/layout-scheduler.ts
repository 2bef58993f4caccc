import type { Graph } from "../../worker/model/graph/graph.ts";
import type { LayoutRunner } from "../layout/runner.ts";
import { buildScene, type SceneOptions } from "./scene/build-scene.ts";
import { applyPlacement, layoutInputOf, type Scene } from "./scene/scene.ts";

const GROWTH_PER_LAYOUT = 1.15;
/** A slow crawl is shown this often even if it has inflated less. */
const STALE_MS = 2500;

interface Submission {
  graph: Graph;
  growing: boolean;
}

/** Decides when to lay out. One layout runs at a time, and then only the newest request. */
export class LayoutScheduler {
  readonly #runner: LayoutRunner;
  readonly #onScene: (scene: Scene, growing: boolean) => void;
  #options: SceneOptions = { sizeBy: "bytes" };
  #latest: Submission | null = null;
  /** What is on screen, or on its way there. */
  #accepted: Submission | null = null;
  #isDue = false;
  #isRunning = false;
  #isPaused = false;
  /** Changes with `clear`, so that a layout of the last site is dropped. */
  #generation = 0;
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

  submit(graph: Graph, growing: boolean): void {
    this.#latest = { graph, growing };
    if (this.#isPaused || this.#isUpToDate()) return;
    const hasGrown = graph.nodes.length >= GROWTH_PER_LAYOUT * (this.#accepted?.graph.nodes.length ?? 0);
    // A folded graph changes when a section is opened, and then its nodes have new ids.
    if (!growing || hasGrown || this.#options.hidden) this.#accept();
    else if (graph.nodes.length !== this.#accepted?.graph.nodes.length)
      this.#staleTimer ??= setTimeout(() => this.#accept(), STALE_MS);
  }

  /** Works even in a pause, on the graph that is shown. */
  setOptions(options: Partial<SceneOptions>): void {
    this.#options = { ...this.#options, ...options };
    this.#request();
  }

  pause(): void {
    this.#isPaused = true;
    this.#stopTimer();
  }

  resume(): void {
    this.#isPaused = false;
    if (!this.#isUpToDate()) this.#accept();
  }

  clear(): void {
    this.#generation++;
    this.#latest = this.#accepted = null;
    this.#isPaused = false;
    this.#options = { sizeBy: this.#options.sizeBy };
    this.#stopTimer();
  }

  #isUpToDate(): boolean {
    return this.#latest?.graph === this.#accepted?.graph && this.#latest?.growing === this.#accepted?.growing;
  }

  #stopTimer(): void {
    clearTimeout(this.#staleTimer);
    this.#staleTimer = undefined;
  }

  #accept(): void {
    this.#stopTimer();
    this.#accepted = this.#latest;
    this.#request();
  }

  #request(): void {
    this.#isDue = true;
    if (!this.#isRunning && this.#accepted) void this.#run();
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    try {
      // Several calls in a row cost one layout.
      await Promise.resolve();
      while (this.#isDue && this.#accepted) {
        this.#isDue = false;
        const generation = this.#generation;
        const { graph, growing } = this.#accepted;
        const scene = buildScene(graph, this.#options);
        applyPlacement(scene, await this.#runner.run(layoutInputOf(scene)));
        if (generation === this.#generation) this.#onScene(scene, growing);
      }
    } finally {
      this.#isRunning = false;
    }
  }
}
