let segmenter: Intl.Segmenter | undefined;

/** A text's words and what stands between them, also in the scripts that have no spaces. */
export function segmentsOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  return segmenter.segment(text);
}
