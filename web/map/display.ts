import type { Settling } from "../layout/forces/drag-simulation.ts";
import { type Box, boundsOf } from "../layout/geometry.ts";
import { Camera } from "./camera/camera.ts";
import { LabelCache } from "./labels/label-cache.ts";
import { extentOf, type Look, lookOf, type Picture } from "./render/picture.ts";
import { Surface } from "./render/surface.ts";
import { type Attention, type Emphasis, emphasise, NO_ATTENTION } from "./scene/emphasis.ts";
import type { Changes, Encoding } from "./scene/legend.ts";
import { type Scene, turnScene } from "./scene/scene.ts";
import { PALETTES } from "./scene/theme.ts";
import { Morph, turnToMatch } from "./scene/transition.ts";
import { Glide } from "./tween.ts";

const MORPH_MS = 520;
const FADE_MS = 160;

/** Keeps a canvas showing a scene. It asks for a frame only while something changes. */
export class Display {
  readonly camera = new Camera();
  scene: Scene | null = null;
  appearance: Appearance = { theme: "dark", colourBy: "depth", sizeBy: "bytes", reducedMotion: false };
  attention: Attention = NO_ATTENTION;
  changes: Changes | null = null;
  /** The cycle of a drag, while it runs. */
  settling: Settling | null = null;

  readonly #canvas: HTMLCanvasElement;
  readonly #surface: Surface;
  readonly #onFrame: (isMoving: boolean) => void;
  readonly #observer = new ResizeObserver(() => this.#resize());
  readonly #labels = new LabelCache();
  #look: Look | null = null;
  #emphasis: Emphasis | null = null;
  #morph: Morph | null = null;
  #labelFade = new Glide(0);
  #dimFade = new Glide(0);
  #frameRequest: number | null = null;
  #isClosed = false;

  constructor(canvas: HTMLCanvasElement, onFrame: (isMoving: boolean) => void) {
    this.#canvas = canvas;
    this.#surface = new Surface(canvas);
    this.#onFrame = onFrame;
    this.camera.resize(canvas.clientWidth, canvas.clientHeight);
    this.#observer.observe(canvas);
  }

  /** A finished graph always lies the same way; a growing one is turned to match the last picture. */
  show(scene: Scene | null, growing = false): void {
    const shown = this.scene;
    this.scene = scene;
    if (scene) turnScene(scene, growing && shown ? turnToMatch(scene, shown) : this.camera.turn);
    this.camera.setExtent(scene && extentOf(scene.marks));
    this.#morph = scene && new Morph(scene, shown, this.#lasting(MORPH_MS));
    this.#look = this.#emphasis = this.settling = null;
    this.marksMoved();
  }

  restyle(appearance: Partial<Appearance>, changes = this.changes): void {
    this.appearance = { ...this.appearance, ...appearance };
    this.changes = changes;
    this.camera.jumps = this.appearance.reducedMotion;
    this.#look = null;
    this.repaint();
  }

  attend(attention: Partial<Attention>): void {
    const { selected, hovered, highlighted } = this.attention;
    if ((selected ?? hovered ?? highlighted) === null) this.#dimFade = new Glide(this.#lasting(FADE_MS));
    this.attention = { ...this.attention, ...attention };
    this.#emphasis = null;
    this.marksMoved();
  }

  /** Puts every mark where it belongs now. */
  finishMorph(): void {
    this.#morph?.finish();
    this.#morph = null;
  }

  /** Where these pages are, or will be after the morph; null if none is drawn. */
  extentOfPages(ids: number[]): Box | null {
    const marks = ids.flatMap((id) => this.scene?.markOf.get(id) ?? []);
    if (marks.length === 0) return null;
    const circles = marks.flatMap((mark) => (mark.disc.r > 0 ? [mark, mark.disc] : [mark]));
    return boundsOf(circles.map((circle) => this.#morph?.goalOf(circle) ?? circle));
  }

  marksMoved(): void {
    this.#labels.forget();
    this.repaint();
  }

  repaint(): void {
    if (this.#isClosed) return;
    this.#frameRequest ??= requestAnimationFrame((now) => this.#frame(now));
    this.#canvas.dataset.settled = "false";
  }

  /** The picture as it is, without fades. */
  picture(): Picture | null {
    const { scene, camera } = this;
    if (!scene) return null;
    this.#look ??= lookOf(scene, this.appearance, this.changes);
    this.#emphasis ??= emphasise(scene, this.attention);
    const emphasis = this.#emphasis;
    const labels = this.#morph
      ? []
      : this.#labels.labelsFor(scene, emphasis, camera, this.#surface.measurer());
    const { lens, frame } = camera;
    return {
      scene,
      look: this.#look,
      emphasis,
      labels,
      lens,
      frame,
      dimming: emphasis.lit ? 1 : 0,
      labelAlpha: 1,
    };
  }

  close(): void {
    this.#isClosed = true;
    this.#observer.disconnect();
    if (this.#frameRequest !== null) cancelAnimationFrame(this.#frameRequest);
  }

  #lasting(ms: number): number {
    return this.appearance.reducedMotion ? 0 : ms;
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    const turn = this.camera.resize(clientWidth, clientHeight);
    if (this.scene) {
      this.finishMorph();
      turnScene(this.scene, turn);
      this.camera.setExtent(extentOf(this.scene.marks), true);
    }
    this.marksMoved();
    // Before the browser shows the old picture stretched.
    this.#paint(performance.now());
  }

  #frame(now: number): void {
    this.#frameRequest = null;
    this.camera.advance(now);
    if (this.#morph && !this.#morph.advance(now)) {
      this.#morph = null;
      this.#labelFade = new Glide(this.#lasting(FADE_MS));
    }
    const isSettling = this.settling?.tick() ?? false;
    if (isSettling) this.#labels.forget();
    const isFading = this.#paint(now);
    const isMoving = isFading || isSettling || this.#morph !== null || this.camera.isFlying;
    if (isMoving) this.repaint();
    this.#onFrame(isMoving);
  }

  /** Returns whether a fade goes on. */
  #paint(now: number): boolean {
    const picture = this.picture();
    const labelAlpha = this.#labelFade.at(now);
    const dimmed = this.#dimFade.at(now);
    if (picture) this.#surface.show({ ...picture, labelAlpha, dimming: picture.dimming * dimmed });
    else this.#surface.blank(this.camera.frame, PALETTES[this.appearance.theme].background);
    return labelAlpha < 1 || dimmed < 1;
  }
}

export interface Appearance extends Encoding {
  /** Jump instead of gliding. */
  reducedMotion: boolean;
}
