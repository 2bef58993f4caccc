// Who may set an option, and who may see it. The schema gives each option one of three levels:
// `access: "anyone"`; `access: "owner"`, which needs the token and keeps the crawl out of the cache;
// and no `access` at all, which is a secret. A secret needs the token too, and is never shown.

import type * as z from "zod";
import type { Options } from "./options.ts";
import { FULL_CRAWL, optionsSchema } from "./options.ts";
import { splitRemap } from "./values.ts";

type OptionName = keyof Options;

const FIELDS = Object.entries<z.ZodType>(optionsSchema(FULL_CRAWL).shape).map(([name, field]) => ({
  name: name as OptionName,
  access: field.meta()?.access,
  isOnByDefault: field.parse(undefined) === true,
}));

export const SECRET_OPTIONS = FIELDS.filter(({ access }) => !access).map(({ name }) => name);

/** The options as a graph shows them: no secrets, and no lists that are empty. */
export function echoOptions(options: Options): Record<string, unknown> {
  const safe = { ...options, remap: options.remap.map(withoutPasswords) };
  const shown = FIELDS.filter(({ name, access }) => access && [safe[name] ?? []].flat().length > 0);
  return Object.fromEntries(shown.map(({ name }) => [name, safe[name]]));
}

/** The same options, fit to be stored in plain. */
export function withoutCredentials(options: Options): Options {
  const unset = SECRET_OPTIONS.map((name) => [name, Array.isArray(options[name]) ? [] : undefined]);
  return { ...options, ...Object.fromEntries(unset), remap: options.remap.map(withoutPasswords) };
}

/** A `remap` rule without any `user:password@` that was typed in its two addresses. */
function withoutPasswords(rule: string): string {
  const urls = rule.includes("@") ? splitRemap(rule) : undefined;
  return urls?.join("=") ?? rule;
}

/** The options that are set, of those that only the owner may set. */
export function privilegedOptions(options: Options): OptionName[] {
  return FIELDS.filter(
    ({ name, access, isOnByDefault }) => access !== "anyone" && isOn(options[name]) !== isOnByDefault,
  ).map(({ name }) => name);
}

/** The secret options that are set. */
export function secretsIn(options: Partial<Options>): OptionName[] {
  return SECRET_OPTIONS.filter((name) => isOn(options[name]));
}

export function hasSecrets(options: Options): boolean {
  return secretsIn(options).length > 0;
}

function isOn(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}
