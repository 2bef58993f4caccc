export type Theme = "light" | "dark";

/** Everything on the map that is not a page's own colour. */
export interface Palette {
  background: string;
  stem: string;
  text: string;
  quietText: string;
  /** The click path and the ring around the selected page. */
  path: string;
  link: string;
  broken: string;
  unverified: string;
  unvisited: string;
  added: string;
  changed: string;
}

export const PALETTES: Record<Theme, Palette> = {
  dark: {
    background: "#0e1320",
    stem: "#8291b8",
    text: "#eef1f8",
    quietText: "#aab3c8",
    path: "#ffffff",
    link: "#b9c6e8",
    broken: "#ff5d6c",
    unverified: "#ff9f43",
    unvisited: "#66718c",
    added: "#7dffb0",
    changed: "#ffd9f4",
  },
  light: {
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
  },
};
