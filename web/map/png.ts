import { CanvasPen } from "./canvas-pen.ts";
import type { Legend } from "./legend.ts";
import { fillBox, paint } from "./paint.ts";
import { captionOf, paintCaption, titleOf } from "./paint-legend.ts";
import type { Picture } from "./picture.ts";

/** Sharp when pasted into a document, whatever the screen. */
const PIXEL_RATIO = 2;

export async function pictureToPng(picture: Picture, legend: Legend): Promise<Blob> {
  const { frame, scene, look } = picture;
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  const caption = captionOf(titleOf(scene.graph), legend, frame.right, new CanvasPen(context, 1).measure);
  const bottom = frame.bottom + caption.height;
  canvas.width = frame.right * PIXEL_RATIO;
  canvas.height = bottom * PIXEL_RATIO;

  const pen = new CanvasPen(context, PIXEL_RATIO);
  paint(pen, picture);
  fillBox(pen, { ...frame, top: frame.bottom, bottom }, look.palette.background);
  paintCaption(pen, caption, frame.bottom, look.palette);
  return canvas.convertToBlob({ type: "image/png" });
}
