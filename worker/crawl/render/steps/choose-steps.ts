import { selectRules } from "../../../model/rules/table.ts";
import type { Options } from "../../options/options.ts";
import type { TabStep } from "../tab-step.ts";
import { axeStep } from "./axe.ts";
import { SCRIPT_EFFECTS } from "./script-effects.ts";
import { THUMBNAIL_STEP } from "./thumbnail.ts";

/** The steps that a crawl's options ask for. */
export function stepsFor({ rules, axe = "sample", thumbnails }: Options): TabStep[] {
  const needs = new Set(selectRules(rules).map((rule) => rule.needs));
  const steps = [SCRIPT_EFFECTS];
  if (thumbnails) steps.push(THUMBNAIL_STEP);
  if (needs.has("axe") && axe !== "never") steps.push(axeStep(axe));
  return steps;
}
