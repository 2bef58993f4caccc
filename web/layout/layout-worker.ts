import { type LayoutInput, layOut } from "./layout.ts";

addEventListener("message", ({ data }: MessageEvent<LayoutInput>) => postMessage(layOut(data)));
