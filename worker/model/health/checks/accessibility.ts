import type { Flaw } from "../../store/facts.ts";
import { type Check, counted, diminishing, onPages } from "../check.ts";

const ROWS: (Omit<Check, "prepare"> & { id: Flaw })[] = [
  {
    id: "image-alt",
    title: "Images without alternative text",
    mend: 'Say what the image shows in its alt attribute, or write alt="" if it is decoration.',
    points: 35,
    harm: diminishing,
  },
  {
    id: "form-label",
    title: "Form fields without a label",
    mend: "Give the field a label element, around it or tied to it by for and id.",
    points: 30,
    harm: diminishing,
  },
  {
    id: "link-name",
    title: "Links without a name",
    mend: "Give the link text, an image with alt text, or an aria-label.",
    points: 25,
    harm: diminishing,
  },
  {
    id: "button-name",
    title: "Buttons without a name",
    mend: "Give the button text, or an aria-label if it shows only an icon.",
    points: 25,
    harm: diminishing,
  },
  {
    id: "frame-title",
    title: "Frames without a title",
    mend: "Say what the frame holds in its title attribute.",
    points: 10,
    harm: diminishing,
  },
  {
    id: "language",
    title: "Pages without a valid language",
    mend: 'Name the language on the html element, as in lang="en" or lang="pt-BR".',
    points: 15,
  },
  {
    id: "heading-order",
    title: "Headings that skip a level",
    mend: "Go down one heading level at a time, and set sizes with CSS.",
    points: 10,
    harm: diminishing,
  },
  {
    id: "aria-role",
    title: "ARIA roles that do not exist",
    mend: "Use a role that WAI-ARIA defines for authors, or remove the attribute.",
    points: 15,
    harm: diminishing,
  },
  {
    id: "duplicate-id",
    title: "Ids used more than once",
    mend: "Make each id unique in its page, since labels and links find only the first.",
    points: 10,
    harm: diminishing,
  },
  {
    id: "zoom",
    title: "Pages that forbid zooming",
    mend: "Remove user-scalable=no, and any maximum-scale below 2, from the viewport.",
    points: 10,
  },
];

/** A page that is empty until its scripts run would pass everything, so it is not judged. */
export const ACCESSIBILITY_CHECKS: Check[] = ROWS.map((row) => ({
  ...row,
  prepare: () =>
    onPages(({ content, facts }) => (content.scripted ? undefined : counted(facts.flaws[row.id]))),
}));
