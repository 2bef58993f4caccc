import { everyRule } from "../../worker/model/reports/audit/checked.ts";

export const SCOPES = {
  "": "Automatic",
  prefix: "Only under this path",
  host: "The whole host",
  domain: "The domain and its subdomains",
};
export const CHECKS = {
  "": "The site’s, and what it embeds",
  none: "None",
  internal: "The site’s own",
  all: "All, with outside links",
};

const RULES = {
  "": "Links and copies",
  [everyRule()]: "Everything, with grades",
  links: "Links",
  accessibility: "Accessibility",
  discoverability: "Discoverability (SEO)",
  performance: "Performance",
  freshness: "Freshness",
};

/** Rules that the address names in another way are a choice too, so that the form does not lose them. */
export function ruleChoices(given: string): Record<string, string> {
  return { ...RULES, ...(!Object.hasOwn(RULES, given) && { [given]: given }) };
}

export const RENDERING = {
  "": "If the start page is empty",
  never: "Never",
  auto: "Where pages need them",
  always: "On every page",
};

/** The attributes of the field for `edition`. */
export const EDITION_INPUT = {
  label: "Language or version",
  placeholder: "All, or start, de, 2.7",
  autocapitalize: "off",
  spellcheck: false,
} as const;

/** These hold one value a line, and repeat in the query. */
const LISTS = ["include", "exclude", "field"];
/** These are on unless the query turns them off. */
const SWITCHES = ["sitemap", "robots"];
/** A form does not hold a box that is not ticked, so these are removed unless it does. */
const OFF_BY_DEFAULT = ["nofollow", "thumbnails", "content"];

/** Applies a form of options to the query `before`. A blank field removes its option, and options without a field are kept. */
export function optionsIn(form: FormData, before: string): string {
  const options = new URLSearchParams(before);
  for (const name of OFF_BY_DEFAULT) options.delete(name);
  for (const [name, value] of form) {
    options.delete(name);
    const values = LISTS.includes(name) ? String(value).split("\n") : [String(value)];
    for (const each of values.map((text) => text.trim())) {
      if (each && !SWITCHES.includes(name)) options.append(name, each);
    }
  }
  for (const name of SWITCHES) if (!form.has(name)) options.set(name, "false");
  return options.toString();
}
