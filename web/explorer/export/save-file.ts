/** Long enough for the browser to have begun reading the blob. */
const REVOKE_AFTER_MS = 10_000;

export function saveFile(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
