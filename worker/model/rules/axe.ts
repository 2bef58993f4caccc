import type { AxeViolation, Facts, Place } from "../store/facts.ts";
import { counted, withCommas } from "../text.ts";
import { diminishing, faultsAt, type Judge, type RuleContext, type RuleSpec } from "./rule.ts";

/** For axe-core's rules about single elements, the rule about markup that may find the same ones. */
const ELEMENT_TWINS: Record<string, string> = {
  "area-alt": "image-alt",
  "image-alt": "image-alt",
  "input-image-alt": "image-alt",
  "role-img-alt": "image-alt",
  "svg-img-alt": "image-alt",
  label: "form-label",
  "select-name": "form-label",
  "aria-input-field-name": "form-label",
  "aria-toggle-field-name": "form-label",
  "link-name": "link-name",
  "button-name": "button-name",
  "input-button-name": "button-name",
  "frame-title": "frame-title",
  "aria-roles": "aria-role",
};
const COMMAND_TWINS = ["button-name", "link-name"];

/** The same for its rules about a page as a whole. */
const PAGE_TWINS: Record<string, string> = {
  "html-has-lang": "language",
  "html-lang-valid": "language",
  "meta-viewport": "zoom",
  "heading-order": "heading-order",
  "page-has-heading-one": "h1",
};

type AxeRuleText = Pick<RuleSpec, "id" | "severity" | "label" | "title" | "advice" | "points">;

/** A rule that reports some of axe-core's violations. It does not judge a page on which axe-core did not run. */
function axeRule(text: AxeRuleText, takes: (violation: AxeViolation) => boolean): RuleSpec {
  const judge: Judge = ({ content, facts }) => {
    if (!content.axe) return undefined;
    const found = content.axe.filter(takes).map((violation) => withoutTwins(violation, facts));
    const count = found.reduce((sum, violation) => sum + violation.count, 0);
    return faultsAt(found.flatMap(placesOf), count);
  };
  return {
    ...text,
    needs: "axe",
    harm: diminishing,
    judge(crawl) {
      noteSample(crawl);
      return judge;
    },
  };
}

/** Says how much of a site axe-core saw, unless that was all of it. */
function noteSample({ learn, note }: RuleContext): void {
  let [pages, checked] = [0, 0];
  learn(({ content }) => {
    if (content.title !== undefined) pages++;
    if (content.axe) checked++;
  });
  note(() => {
    if (checked === pages) return [];
    const share = `${withCommas(checked)} of ${counted(pages, "page")}`;
    return [`axe-core checked ${share}. With render and axe both set to always, it checks every page.`];
  });
}

/** Leaves out what another rule has found, so that no fault is counted twice. */
function withoutTwins(violation: AxeViolation, { faults = {} }: Facts): AxeViolation {
  const { id, count, elements } = violation;
  const none = { ...violation, count: 0, elements: [] };
  if (id === "document-title" || faults[PAGE_TWINS[id] ?? ""]) return none;

  const twinIds = id === "aria-command-name" ? COMMAND_TWINS : [ELEMENT_TWINS[id] ?? ""];
  const twins = twinIds.flatMap((twin) => faults[twin] ?? []);
  if (twins.length === 0) return violation;
  // Where only the first elements were kept, the two lists cannot be matched.
  if (count > elements.length || twins.some((twin) => twin.count > twin.places.length)) return none;
  const known = twins.flatMap(({ places }) => places.map(({ text }) => text));
  const others = elements.filter(({ tag }) => {
    const at = known.indexOf(tag);
    if (at >= 0) known.splice(at, 1);
    return at < 0;
  });
  return { ...violation, count: others.length, elements: others };
}

function placesOf({ id, help, elements }: AxeViolation): Place[] {
  return elements.map(({ tag, selector, note }) => {
    const fault = id === "color-contrast" ? note : `${help} (${id})`;
    return { line: 0, text: `${fault}: ${tag}`, selector };
  });
}

export const contrast = axeRule(
  {
    id: "contrast",
    label: "Text with too little contrast",
    title: "Text with too little contrast",
    advice: "Give text a contrast of 4.5:1 against its background, or 3:1 if it is large.",
    points: 20,
  },
  ({ id }) => id === "color-contrast",
);

export const wcag = axeRule(
  {
    id: "wcag",
    label: "WCAG failure that axe-core found",
    title: "WCAG failures that axe-core found",
    advice: "Each place names axe-core’s rule, which dequeuniversity.com/rules/axe explains.",
    points: 25,
  },
  ({ id, isAdvice }) => !isAdvice && id !== "color-contrast",
);

export const axeAdvice = axeRule(
  {
    id: "axe-advice",
    severity: "info",
    label: "Departure from axe-core’s best practices",
    title: "Departures from axe-core’s best practices",
    advice: "WCAG does not ask for these, but they help those who use a screen reader or a keyboard.",
    points: 5,
  },
  ({ isAdvice }) => isAdvice,
);
