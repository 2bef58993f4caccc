/**
 * Copies a text, which may still be on its way, and says whether that worked. Call it in the click itself, before
 * any `await`: Safari refuses a later write. A page on plain http has no clipboard at all.
 */
export async function copyText(text: string | Promise<string | undefined>): Promise<boolean> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blobOf(text) })]);
    return true;
  } catch {
    return false;
  }
}

/** A text that never came must not empty the clipboard. */
async function blobOf(coming: string | Promise<string | undefined>): Promise<Blob> {
  const text = await coming;
  if (text === undefined) throw new Error("There is nothing to copy.");
  return new Blob([text], { type: "text/plain" });
}
