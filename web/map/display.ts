import { type Box, boundsOf, boxAround, encloses } from "../layout/geometry.ts";
import { Camera } from "./camera.ts";
import type { Drag } from "./drag.ts";
import { carried, LabelCache } from "./labels/label-cache.ts";
import { coloursOf, type SceneColours } from "./render/colours.ts";
import type { PaintedChanges, Picture } from "./render/renderer.ts";
import { Surface } from "./render/surface.ts";
import type { Thumbnails } from "./render/thumbnails.ts";
import { type Emphasis, emphasise, NO_SELECTION, type SelectionState } from "./scene/emphasis.ts";
import { PALETTES } from "./scene/encodings.ts";
import { DEFAULT_ENCODING, type Encoding } from "./scene/legend.ts";
import { Overview } from "./scene/overview.ts";
import { boundsOfMarks, circlesOf, type Mark, marksFor, type Scene } from "./scene/scene.ts";
import { Transition } from "./scene/transition.ts";
import { project } from "./transform.ts";
import { Tween } from "./tween.ts";

const TRANSITION_MS = 520;
const FADE_MS = 160;
/** A map with no more marks than this shows every page at any scale. A larger one has an overview. */
const MOST_MARKS_FROM_AFAR = 5000;
/** A larger map goes from one layout to the next at once, since it could not do so smoothly. */
const MOST_MARKS_ANIMATED = 15_000;
/** A large map stays a draft for this long after a zoom, which bridges the steps of a wheel. */
const ZOOM_REST_MS = 150;

export interface Appearance extends Encoding {
  /** Changes take effect at once, without animation. */
  reducedMotion: boolean;
}

/** Keeps a canvas showing a scene. It asks for a frame only while something changes. */
export class Display {
  readonly canvas: HTMLCanvasElement;
  readonly camera = new Camera();
  scene: Scene | null = null;
  overview: Overview | undefined;
  appearance: Appearance = { ...DEFAULT_ENCODING, reducedMotion: false };
  selection: SelectionState = NO_SELECTION;
  changes: PaintedChanges | null = null;
  thumbnails: Thumbnails | undefined;
  /** The drag that is under way, or whose marks are still coming to rest. */
  drag: Drag | null = null;
  /** The mark that the user has just picked. If that opens a panel, the map is not fitted to what is left. */
  picked: Mark | null = null;

  readonly #surface: Surface;
  readonly #onFrame: (isMoving: boolean) => void;
  readonly #onDragEnd: (drag: Drag) => void;
  readonly #observer = new ResizeObserver(() => this.#resize());
  readonly #labels = new LabelCache();
  /** During a drag labels travel with their marks, since placing them anew would make them flicker. */
  #carriedLabels: ReturnType<typeof carried> | null = null;
  #colours: SceneColours | null = null;
  #emphasis: Emphasis | null = null;
  #transition: Transition | null = null;
  #labelFade = new Tween(0);
  #dimFade = new Tween(0);
  #frameRequest: number | null = null;
  #zoomed = { scale: 0, at: -Infinity };
  #isClosed = false;

  constructor(
    canvas: HTMLCanvasElement,
    onFrame: (isMoving: boolean) => void,
    onDragEnd: (drag: Drag) => void,
  ) {
    this.#onDragEnd = onDragEnd;
    this.canvas = canvas;
    this.#surface = new Surface(canvas);
    this.#onFrame = onFrame;
    this.camera.resize(canvas.clientWidth, canvas.clientHeight);
    this.#observer.observe(canvas);
  }

  /** With `holdStill`, a camera that fits the map does not follow its new bounds. */
  show(scene: Scene | null, { holdStill = false } = {}): void {
    const shown = this.scene;
    this.scene = scene;
    this.overview = scene && scene.marks.length > MOST_MARKS_FROM_AFAR ? new Overview(scene) : undefined;
    this.camera.setExtent(scene && boundsOfMarks(scene.marks), { holdStill });
    this.#transition =
      scene && scene.marks.length <= MOST_MARKS_ANIMATED
        ? new Transition(scene, shown, this.#duration(TRANSITION_MS))
        : null;
    this.#colours = this.#emphasis = null;
    this.marksMoved();
  }

  /** Puts every mark at rest, so that a drag starts from a still map. */
  holdStill(): void {
    this.endDrag();
    this.finishTransition();
  }

  startDrag(drag: Drag): void {
    this.drag = drag;
    // Nothing is dimmed during a drag, so that the whole map is seen to move.
    this.setSelection({ selected: null, hovered: null });
    const picture = this.picture();
    this.#carriedLabels = picture && carried(picture.labels, picture.scene, drag.mark);
    // This ends the camera's flight and its fitting, which would move the map under the hand.
    this.camera.shift(0, 0, true);
  }

  endDrag(): void {
    const { drag, scene } = this;
    if (!drag || !scene) return;
    drag.finish();
    this.overview?.marksMoved();
    this.drag = this.#carriedLabels = null;
    this.camera.setExtent(boundsOfMarks(scene.marks));
    this.marksMoved();
    this.#onDragEnd(drag);
  }

  restyle(appearance: Partial<Appearance>, changes = this.changes): void {
    this.appearance = { ...this.appearance, ...appearance };
    this.changes = changes;
    this.camera.reducedMotion = this.appearance.reducedMotion;
    this.#colours = null;
    this.repaint();
  }

  setSelection(selection: Partial<SelectionState>): void {
    const { selected, hovered, highlighted } = this.selection;
    if ((selected ?? hovered ?? highlighted) === null) this.#dimFade = new Tween(this.#duration(FADE_MS));
    this.selection = { ...this.selection, ...selection };
    this.#emphasis = null;
    this.marksMoved();
  }

  /** Puts every mark at its final position at once. */
  finishTransition(): void {
    if (this.#transition) this.overview?.marksMoved();
    this.#transition?.finish();
    this.#transition = null;
  }

  /** Where these pages are, or will be after the transition; null if none is drawn. */
  extentOfPages(ids: number[]): Box | null {
    const circles = this.scene ? circlesOf(marksFor(this.scene, ids)) : [];
    if (circles.length === 0) return null;
    return boundsOf(circles.map((circle) => this.#transition?.targetOf(circle) ?? circle));
  }

  marksMoved(): void {
    this.#labels.invalidate();
    this.repaint();
  }

  repaint(): void {
    if (this.#isClosed) return;
    this.#frameRequest ??= requestAnimationFrame((now) => this.#frame(now));
    this.canvas.dataset.settled = "false";
  }

  /** For a change that the picture's parts do not show, as when an image has arrived. */
  repaintAll(): void {
    this.#surface.forget();
    this.repaint();
  }

  /** The picture as it is, without fades. */
  picture(): Picture | null {
    const { scene, overview, thumbnails, camera } = this;
    if (!scene) return null;
    this.#colours ??= coloursOf(scene, this.appearance, this.changes);
    this.#emphasis ??= emphasise(scene, this.selection);
    const emphasis = this.drag?.isHeld ? { ...this.#emphasis, selected: this.drag.mark } : this.#emphasis;
    const measure = this.#surface.measurer();
    const labels = this.#transition
      ? []
      : (this.#carriedLabels?.(camera.transform, camera.frame) ??
        this.#labels.labelsFor(scene, emphasis, camera, measure, overview));
    const { transform, frame } = camera;
    const dimming = emphasis.lit ? 1 : 0;
    return {
      scene,
      overview,
      colours: this.#colours,
      thumbnails,
      changes: this.changes,
      emphasis,
      labels,
      transform,
      frame,
      dimming,
      labelAlpha: 1,
    };
  }

  close(): void {
    this.#isClosed = true;
    this.#observer.disconnect();
    if (this.#frameRequest !== null) cancelAnimationFrame(this.#frameRequest);
  }

  #duration(ms: number): number {
    return this.appearance.reducedMotion ? 0 : ms;
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    const { camera } = this;
    if (clientWidth === camera.frame.right && clientHeight === camera.frame.bottom) return;
    const watched = this.picked ?? this.scene?.markOf.get(this.selection.selected ?? -1);
    const wasInView = watched && encloses(camera.frame, boxAround(project(watched, camera.target), 0));
    if (this.picked) camera.shift(0, 0, true);
    camera.resize(clientWidth, clientHeight);
    if (watched && wasInView && !camera.isFitting && !this.drag?.isHeld) camera.keepInView(watched);
    this.marksMoved();
    // Painting now, not at the next frame, keeps the browser from showing the old picture stretched.
    this.#paint(performance.now());
  }

  #frame(now: number): void {
    this.#frameRequest = null;
    this.camera.advance(now);
    if (this.#transition || this.drag) this.overview?.marksMoved();
    if (this.#transition && !this.#transition.advance(now)) {
      this.#transition = null;
      this.#labelFade = new Tween(this.#duration(FADE_MS));
    }
    const isSimulating = this.drag?.advance(now) ?? false;
    if (!isSimulating && !this.drag?.isHeld) this.endDrag();
    const isFading = this.#paint(now);
    const isMoving = isFading || isSimulating || this.#transition !== null || this.camera.isFlying;
    if (isMoving) this.repaint();
    this.#onFrame(isMoving || this.#frameRequest !== null);
  }

  /** Returns whether a fade is still running, or a draft must yet be replaced. */
  #paint(now: number): boolean {
    const picture = this.picture();
    const labelAlpha = this.#labelFade.at(now);
    const dimmed = this.#dimFade.at(now);
    const { scale } = this.camera.transform;
    if (scale !== this.#zoomed.scale) this.#zoomed = { scale, at: now };
    const isZooming = this.overview !== undefined && now - this.#zoomed.at < ZOOM_REST_MS;
    const isDraft = this.drag !== null || isZooming;
    if (picture) this.#surface.show({ ...picture, isDraft, labelAlpha, dimming: picture.dimming * dimmed });
    else this.#surface.blank(this.camera.frame, PALETTES[this.appearance.theme].background);
    return labelAlpha < 1 || dimmed < 1 || isZooming;
  }
}
