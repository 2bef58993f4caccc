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

/** These hold one pattern a line, and repeat in the query. */
const LISTS = ["include", "exclude"];
/** These are on unless the query turns them off. */
const SWITCHES = ["sitemap", "robots"];

/** Applies a form of options to the query `before`. A blank field removes its option, and options without a field are kept. */
export function optionsIn(form: FormData, before: string): string {
  const options = new URLSearchParams(before);
  // It is off by default, and a form does not hold a box that is not ticked.
  options.delete("nofollow");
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
