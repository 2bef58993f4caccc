export type Theme = "light" | "dark";

const DARK = {
  background: "#0e1320",
  stem: "#8291b8",
  text: "#eef1f8",
  quietText: "#aab3c8",
  /** The click path and the ring around the selected page. */
  path: "#ffffff",
  link: "#b9c6e8",
  broken: "#ff5d6c",
  unverified: "#ff9f43",
  unvisited: "#66718c",
  added: "#7dffb0",
  changed: "#ffd9f4",
};

/** Everything on the map that is not a page's own colour. */
export type Palette = typeof DARK;

const LIGHT: Palette = {
  background: "#fbfaf7",
  stem: "#6f7791",
  text: "#171a26",
  quietText: "#4d5468",
  path: "#171a26",
  link: "#454d68",
  broken: "#d11a32",
  unverified: "#c25a00",
  unvisited: "#9ba1b3",
  added: "#0a8a3c",
  changed: "#c2188a",
};

export const PALETTES: Record<Theme, Palette> = { dark: DARK, light: LIGHT };
