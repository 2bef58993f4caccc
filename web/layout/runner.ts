/** Where layouts are computed. */
export interface LayoutRunner {
  close(): void;
}

/** For the offline HTML file, which cannot load a worker's script. */
export function sameThreadRunner(): LayoutRunner {
  return { close() {} };
}
