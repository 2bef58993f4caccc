import type { Option } from "commander";
import { repeatableOption } from "./flags.ts";

export const sourcesOption = (): Option =>
  repeatableOption("--sources <dir>", "the Markdown from which the site was made");
