// The kinds of value that options take. Each reads both JSON and the text of a query or a flag.

import * as z from "zod";
import { parseField, parseFields } from "../../model/content/fields.ts";
import { CATEGORIES } from "../../model/rules/category.ts";
import { RULES } from "../../model/rules/table.ts";
import { withCommas } from "../../model/text.ts";
import { authIn, parseUrl } from "../../model/url/parse-url.ts";
import { flawInPattern } from "./patterns.ts";

const MOST_ITEMS = 200;
const LONGEST_PATTERN = 1000;

const toKeyword = (value: unknown): unknown =>
  typeof value === "string" ? value.trim().toLowerCase() : value;

/** Reads "1,000" and "1_000" too. Anything else that is no number stays as it is, to be refused. */
function toNumber(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const text = /^\s*\d{1,3}([,_]\d{3})+\s*$/.test(value) ? value.replace(/[,_]/g, "") : value;
  return text.trim() === "" ? value : Number(text);
}

const toSeconds = (value: unknown): unknown =>
  toNumber(typeof value === "string" ? value.replace(/s\s*$/i, "") : value);

export function count(least: number, most: number) {
  const message = `must be a whole number from ${least} to ${withCommas(most)}`;
  return z.preprocess(toNumber, z.int(message).min(least, message).max(most, message));
}

export function seconds(most: number) {
  const message = `must be a number of seconds above 0, at most ${most}`;
  return z.preprocess(toSeconds, z.number(message).positive(message).max(most, message));
}

export function word<const Words extends readonly [string, ...string[]]>(words: Words) {
  return z.preprocess(toKeyword, z.enum(words, `must be one of ${words.join(", ")}`));
}

export const flag = z.preprocess((value) => {
  const text = String(toKeyword(value));
  if (/^(|1|true|yes|on)$/.test(text)) return true;
  return /^(0|false|no|off)$/.test(text) ? false : value;
}, z.boolean("must be true or false"));

/** A repeatable option: one value stands for a list of one. */
export function repeated<Item extends z.ZodType>(item: Item) {
  const items = z.array(item).max(MOST_ITEMS, `can be given at most ${MOST_ITEMS} times`);
  return z.preprocess((value) => [value].flat().filter((one) => one !== ""), items).default([]);
}

export const pattern = z
  .string("must be a regular expression")
  .max(LONGEST_PATTERN, { error: `must be at most ${LONGEST_PATTERN} characters`, abort: true })
  .superRefine((source, context) => {
    const flaw = flawInPattern(source);
    if (flaw) context.addIssue(flaw);
  });

const EDITION_HINT = "must be start, all or an edition's name, such as de, 2.7 or de/2.7";

/** A number is refused, since TOML and JSON would read version 2.10 as 2.1. */
export const editionName = z.preprocess(
  toKeyword,
  z.string(`${EDITION_HINT}, in quotes`).regex(/^[^\p{C}\s]{1,100}$/u, EDITION_HINT),
);

export const header = z
  .string()
  .regex(/^\s*[\w!#$%&'*+.^`|~-]+\s*:[\t -~]*$/, 'must look like "Name: value", in ASCII');

export const cookie = z.string().regex(/^[ -~]+=[ -~]*$/, "must look like name=value");
export const auth = z.string().regex(/:/, "must look like user:password");
export const userAgent = z.string().regex(/^[ -~]{1,500}$/, "must be up to 500 printable ASCII characters");
export const rate = z.coerce.number("must be a number").min(0.01, "must be at least 0.01");

function addressesIn(rule: string): [from: URL, to: URL] | undefined {
  const [, from = "", to = ""] = /^\s*(https?:.*?)\s*=\s*(https?:.*?)\s*$/i.exec(rule) ?? [];
  const [old, fresh] = [parseUrl(from), parseUrl(to)];
  return old && fresh && [old, fresh];
}

/** Any `user:password@` is left out, since these addresses end up in the graph. */
export function splitRemap(rule: string): [from: string, to: string] | undefined {
  const prefixOf = ({ origin, pathname, search }: URL): string =>
    `${origin}${pathname}${search}`.replace(/\/$/, "");
  const urls = addressesIn(rule);
  return urls && [prefixOf(urls[0]), prefixOf(urls[1])];
}

/** The `user:password` that was typed in a remap's new address, and the origin that it is for. */
export function loginOfRemap(rule: string): { origin: string; auth: string } | undefined {
  const to = addressesIn(rule)?.[1];
  const auth = to && authIn(to);
  return to && auth ? { origin: to.origin, auth } : undefined;
}

export const remap = z
  .string()
  .refine(splitRemap, "must look like https://old.example=http://localhost:3000");

const MOST_FIELDS = 20;

const fieldRule = z
  .string()
  .max(LONGEST_PATTERN, { error: `must be at most ${LONGEST_PATTERN} characters`, abort: true })
  .refine(parseField, "must look like price=.price or image=img@src");

export const fieldRules = z
  .preprocess((value) => {
    const rules = [value].flat().filter((rule) => rule !== "");
    return rules.length > 0 ? rules : undefined;
  }, z
    .array(fieldRule)
    .max(MOST_FIELDS, `can be given at most ${MOST_FIELDS} times`)
    .refine(hasDistinctNames, "must give each field a name of its own")
    .optional())
  .optional();

function hasDistinctNames(texts: string[]): boolean {
  const names = parseFields(texts).map(({ name }) => name);
  return new Set(names).size === names.length;
}

const STATUS_HINT = "must be statuses or ranges from 100 to 999, such as 403,500-599";

function expandStatuses(text: string): number[] {
  const range = text.replace(/^(\d)xx$/i, (_, digit) => `${digit}00-${digit}99`);
  const [, low, high = low] = /^(\d{3})(?:(?:-|\.\.=?)(\d{3}))?$/.exec(range) ?? [];
  const length = Number(high) - Number(low) + 1;
  return length > 0 ? Array.from({ length }, (_, step) => Number(low) + step) : [0];
}

/** The words of a value that is a list, or text with commas or spaces in it, or both. */
function partsOf(value: unknown): string[] {
  return [value].flat().flatMap((part) => String(part).match(/[^\s,;]+/g) ?? []);
}

function readStatuses(value: unknown): number[] {
  return [...new Set(partsOf(value).flatMap(expandStatuses))].sort((a, b) => a - b);
}

export const statuses = z.preprocess(readStatuses, z.array(z.int().min(100, STATUS_HINT))).default([]);

const RULE_NAMES: ReadonlySet<string> = new Set([...CATEGORIES, ...RULES.map(({ id }) => id)]);

const ruleName = z
  .string()
  .refine((name) => RULE_NAMES.has(name), { error: ({ input }) => unknownRule(String(input)) });

/** Rules and categories, in any letter case, as a list or joined by commas. */
export const ruleNames = z.preprocess(readNames, z.array(ruleName).optional()).optional();

const MOST_OWN_WORDS = 1000;

/** Words, as a list or joined by commas. */
export const ownWords = z
  .preprocess(
    (value) => (partsOf(value).length > 0 ? partsOf(value) : undefined),
    z
      .array(z.string().max(50, "must be single words"))
      .max(MOST_OWN_WORDS, `can hold at most ${MOST_OWN_WORDS} words`)
      .optional(),
  )
  .optional();

/** Names of query parameters, as a list or joined by commas. `?page=` is read as `page`. */
export const parameterNames = z
  .preprocess(
    (value) => {
      const names = partsOf(value).map((name) => name.replace(/^[?&]|=$/g, ""));
      return names.length > 0 ? names : undefined;
    },
    z
      .array(z.string().regex(/^[^?&=#]{1,200}$/, "must be names of parameters, without their values"))
      .max(MOST_ITEMS, `can hold at most ${MOST_ITEMS} names`)
      .optional(),
  )
  .optional();

function readNames(value: unknown): string[] | undefined {
  const names = partsOf(value).map((name) => name.toLowerCase());
  return names.length > 0 ? [...new Set(names)] : undefined;
}

function unknownRule(name: string): string {
  return `has "${name.slice(0, 50)}", which is no rule. The categories and rules are ${[...RULE_NAMES].join(", ")}`;
}
