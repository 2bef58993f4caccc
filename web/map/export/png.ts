import { fillBox, paint } from "../render/paint.ts";
import type { Picture } from "../render/renderer.ts";
import { CanvasRenderer } from "../render/surface.ts";
import type { Legend } from "../scene/legend.ts";
import { captionOf, paintCaption, titleOf } from "./caption.ts";

/** The PNG has twice the screen's CSS pixels, so that it stays sharp when it is pasted into a document. */
const PIXEL_RATIO = 2;

export async function pictureToPng(picture: Picture, legend: Legend): Promise<Blob> {
  const { frame, scene, colours } = picture;
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  const { measure } = new CanvasRenderer(context, 1);
  const caption = captionOf(titleOf(scene), legend, frame.right, measure);
  const bottom = frame.bottom + caption.height;
  canvas.width = frame.right * PIXEL_RATIO;
  canvas.height = bottom * PIXEL_RATIO;

  const renderer = new CanvasRenderer(context, PIXEL_RATIO);
  paint(renderer, picture);
  fillBox(renderer, { ...frame, top: frame.bottom, bottom }, colours.palette.background);
  paintCaption(renderer, caption, frame.bottom, colours.palette);
  return canvas.convertToBlob({ type: "image/png" });
}
