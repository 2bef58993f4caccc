import * as z from "zod";
import { word } from "../../../crawl/options/values.ts";
import { type Cover, coverSchema, SET_ASIDE_LIMITS } from "../../../model/catalogue/set-aside.ts";
import { flawed } from "../../../model/flaws.ts";
import { findsElements } from "../../../model/rules/rule.ts";
import { RULES, ruleOf } from "../../../model/rules/table.ts";
import { withCommas } from "../../../model/text.ts";
import { parseUrl } from "../../../model/url/parse-url.ts";
import { hostOf } from "../../../model/url/scope.ts";

const atMost = (most: number): [number, string] => [most, `must be at most ${withCommas(most)} characters`];
const KINDS = RULES.filter(({ partOf }) => !partOf).map(({ id }) => id);
const UNTIL_HINT = "must be a day such as 2027-03-01, or a time with its zone";

export const shape = word(coverSchema.shape.shape.options as [Cover["shape"], ...Cover["shape"][]]);
export const subject = z.string("must be text").max(...atMost(SET_ASIDE_LIMITS.subject));

export const newSetAsideSchema = z.strictObject({
  kind: z.enum(KINDS, "must be the kind of a finding, such as broken"),
  shape: shape.default("single").describe(coverSchema.shape.shape.description ?? ""),
  subject: subject.default("").describe(coverSchema.shape.subject.description ?? ""),
  reason: z
    .string("must say why")
    .trim()
    .min(1, "must say why")
    .max(...atMost(SET_ASIDE_LIMITS.reason)),
  until: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })], UNTIL_HINT)
    .nullable()
    .default(null)
    .describe("When its findings come back. A day begins at midnight UTC. Without it, it is for good"),
});
export type NewSetAside = z.output<typeof newSetAsideSchema>;

/** The one form in which a cover is stored. `origin` is where the site's pages are. */
export function tidyCover({ kind, shape, subject }: Cover, origin: string): Cover {
  if (shape === "kind" || shape === "tools") return { kind, shape, subject: "" };
  if (subject.trim() === "") throw flawed("subject", "must say which findings are meant");
  if (shape === "element" && !findsElements(ruleOf(kind)))
    throw flawed("shape", `cannot be element, since the rule ${kind} finds none`);
  if (shape === "single" || shape === "template") return { kind, shape: "single", subject: subject.trim() };
  if (shape !== "path") return { kind, shape, subject };

  const url = pathUrl(subject, origin);
  const isWholeSite = url.pathname === "/" && hostOf(url.href) === hostOf(origin);
  return isWholeSite ? { kind, shape: "kind", subject: "" } : { kind, shape, subject: url.href };
}

/** Reads `/archive/`, `archive`, `/archive/*`, `example.com/archive` and a whole address alike. */
function pathUrl(typed: string, origin: string): URL {
  const path = typed.trim().replace(/\/\*+$/, "/");
  const namesHost = hostOf(`https://${path.toLowerCase()}`) === hostOf(origin);
  const url = parseUrl(namesHost ? `//${path}` : path, `${origin}/`);
  if (!url || !/^https?:$/.test(url.protocol) || /[*?#]/.test(url.href) || url.username || url.password)
    throw flawed(
      "subject",
      "must be a path such as /archive/, or its whole address, without a query or a pattern",
    );
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}
