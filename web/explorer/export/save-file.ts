import { BYTE_ORDER_MARK } from "../../../worker/model/csv/write.ts";

/** Long enough for the browser to have begun reading the blob. */
const REVOKE_AFTER_MS = 10_000;

export function saveFile(name: string, blob: Blob): void {
  const href = URL.createObjectURL(name.endsWith(".csv") ? new Blob([BYTE_ORDER_MARK, blob], blob) : blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
