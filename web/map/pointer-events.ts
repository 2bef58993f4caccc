import { clamp, distance, type Point, pointBetween } from "../layout/geometry.ts";
import type { Gestures } from "./gestures.ts";
import type { Mark } from "./scene/scene.ts";

/** A press that moves fewer pixels than this is a click. A finger is less steady than a mouse. */
const SLOP = { mouse: 3, touch: 8 };
/** A press hits a mark that is within this many pixels. */
const REACH = { mouse: 4, touch: 14 };
const RIGHT_BUTTON = 2;
/** A finger that rests on a page for this long picks it up alone. */
const LONG_PRESS_MS = 450;
/** The two taps of a double tap are at most this many pixels apart. */
const DOUBLE_TAP_REACH = 30;
const ZOOM_PER_PIXEL = { wheel: 0.002, pinch: 0.012 };
const PIXELS_PER_LINE = 32;
const MOST_WHEEL_STEP = 0.6;

interface Press {
  start: Point;
  mark: Mark | null;
  isRight: boolean;
  /** The tap just before it, with which it may be a double tap. */
  firstTap: Press | null;
  device: keyof typeof SLOP;
  state: "pressed" | "dragging" | "panning";
}

/** Turns pointer events into gestures, until `signal` aborts. */
export function listen(canvas: HTMLCanvasElement, gestures: Gestures, signal: AbortSignal): void {
  const pointers = new Map<number, Point>();
  let press: Press | null = null;
  let lastPress: Press | null = null;
  let longPressTimer: ReturnType<typeof setTimeout> | undefined;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function down(event: PointerEvent): void {
    const start = pointOf(event);
    pointers.set(event.pointerId, start);
    canvas.setPointerCapture(event.pointerId);
    clearTimeout(longPressTimer);
    // A second finger ends any drag, and turns the gesture into a pan and pinch.
    if (press) {
      if (press.state === "dragging") gestures.drop();
      press.state = "panning";
      return;
    }
    const device = event.pointerType === "touch" ? "touch" : "mouse";
    const mark = gestures.markAt(start, REACH[device]);
    const isNearLast = lastPress !== null && distance(start, lastPress.start) < DOUBLE_TAP_REACH;
    const firstTap = isNearLast && gestures.cancelTap() ? lastPress : null;
    press = { start, mark, device, firstTap, isRight: event.button === RIGHT_BUTTON, state: "pressed" };
    if (device === "touch") longPressTimer = setTimeout(longPress, LONG_PRESS_MS);
  }

  function longPress(): void {
    if (press?.state !== "pressed" || !press.mark || !gestures.canDrag(press.mark, false)) return;
    press.state = "dragging";
    gestures.grab(press.mark, press.start, true);
  }

  function move(event: PointerEvent): void {
    const point = pointOf(event);
    const last = pointers.get(event.pointerId);
    if (!press || !last) {
      gestures.hover(gestures.markAt(point, REACH.mouse), point);
      return;
    }
    if (press.state === "pressed") {
      if (distance(point, press.start) < SLOP[press.device]) return;
      begin(press);
    }
    pointers.set(event.pointerId, point);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (press.state === "dragging") gestures.drag(point);
    else if (other) {
      const factor = (distance(point, other) || 1) / (distance(last, other) || 1);
      gestures.zoom(factor, pointBetween(last, other, 0.5));
    }
    if (press.state === "panning")
      gestures.pan((point.x - last.x) / pointers.size, (point.y - last.y) / pointers.size);
  }

  function begin(pressed: Press): void {
    const { mark, start, device, isRight } = pressed;
    const drags = mark && gestures.canDrag(mark, device === "touch");
    pressed.state = drags ? "dragging" : "panning";
    gestures.hover(null, start);
    if (drags) gestures.grab(mark, start, isRight);
  }

  function up(event: PointerEvent): void {
    if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
    clearTimeout(longPressTimer);
    if (press?.state === "dragging") gestures.drop();
    if (press?.state === "pressed" && !press.isRight && event.type === "pointerup") click(press);
    lastPress = press;
    press = null;
  }

  function click({ device, mark, start, firstTap }: Press): void {
    if (device === "mouse") gestures.click(mark);
    else if (firstTap) gestures.doubleClick(firstTap.mark, start);
    else gestures.tap(mark);
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    // Browsers report a pinch on a touchpad as a wheel with Ctrl held.
    const step = -pixels * (event.ctrlKey ? ZOOM_PER_PIXEL.pinch : ZOOM_PER_PIXEL.wheel);
    gestures.zoom(Math.exp(clamp(step, -MOST_WHEEL_STEP, MOST_WHEEL_STEP)), pointOf(event));
  }

  function doubleClick(event: MouseEvent): void {
    gestures.doubleClick(gestures.markAt(pointOf(event), REACH.mouse), pointOf(event));
  }

  canvas.style.touchAction = "none";
  canvas.addEventListener("pointerdown", down, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", up, { signal });
  canvas.addEventListener("pointercancel", up, { signal });
  canvas.addEventListener("pointerleave", (event) => gestures.hover(null, pointOf(event)), { signal });
  // Otherwise the browser follows a tap with a click, on whatever has slid under the finger by then.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), { signal });
  canvas.addEventListener("dblclick", doubleClick, { signal });
  canvas.addEventListener("wheel", wheel, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
