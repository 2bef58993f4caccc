import type { Component } from "svelte";
import VisualScreen from "../visual/VisualScreen.svelte";

interface Screen {
  /** The screen is shown for this path and every path below it. It reads the rest from `router`. */
  path: string;
  label: string;
  ownerOnly: boolean;
  load(): Promise<{ default: Component }>;
}

/** In the order of the top bar. The map comes with the app; load any other screen with `import()`. */
export const SCREENS: Screen[] = [
  { path: "/visual", label: "Map", ownerOnly: false, load: async () => ({ default: VisualScreen }) },
  { path: "/sites", label: "Sites", ownerOnly: true, load: () => import("../sites/SitesScreen.svelte") },
  { path: "/jobs", label: "Jobs", ownerOnly: true, load: () => import("../jobs/JobsScreen.svelte") },
  { path: "/walks", label: "Walks", ownerOnly: true, load: () => import("../walks/WalksScreen.svelte") },
];

export function screenAt(path: string): Screen | undefined {
  return path === "/" ? SCREENS[0] : SCREENS.find((screen) => `${path}/`.startsWith(`${screen.path}/`));
}
