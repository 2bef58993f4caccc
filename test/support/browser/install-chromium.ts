import { chromiumPath } from "./chromium.ts";

/** Before any browser test, so that two of them never install it at once. */
export default function installChromium(): void {
  chromiumPath();
}
