import { Option } from "commander";
import type { StaticHost } from "./static-host.ts";

const READINGS = ["site", "markdown"] as const;

/** How a folder is read. */
export interface FolderFlags {
  base?: string;
  staticHost?: StaticHost;
  readAs?: (typeof READINGS)[number];
}

export const readAsOption = (): Option =>
  new Option("--read-as <kind>", "read a folder as a built site, or as Markdown on GitHub").choices(READINGS);
