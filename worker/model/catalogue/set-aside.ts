// What a team has decided not to mend. It is a test of findings, so it also holds for those that later scans make.

import * as z from "zod";
import { CAUSE_SHAPES, exceptSchema } from "../grades/cause.ts";
import { append } from "../lists.ts";
import { fitsCause } from "../rules/cause-groups.ts";
import { identityOf } from "../rules/finding.ts";
import { ruleOf } from "../rules/table.ts";
import { afterHost, hostOf, isInScope } from "../url/scope.ts";
import { withCapitalEscapes } from "../url/url-key.ts";
import { type KeptFinding, pagesOf, sharedPathOf, textsOf } from "./kept-finding.ts";
import { siteLabelSchema } from "./site.ts";

export const SET_ASIDE_LIMITS = { perSite: 1000, years: 100, reason: 500, subject: 4000 } as const;

export const coverSchema = z.object({
  kind: z.string().describe("The rule"),
  shape: z
    .enum([...CAUSE_SHAPES, "path"])
    .exclude(["rest"])
    .describe("`single` for one finding, `path` for the rule under a path, or else the shape of a cause"),
  subject: z.string().describe("The finding's URL or word, the path, or the cause's subject"),
  except: exceptSchema,
});
/** Which of a site's findings are meant. */
export type Cover = z.infer<typeof coverSchema>;

export const setAsideSchema = z
  .object({
    id: z.int(),
    site: siteLabelSchema,
    ...coverSchema.shape,
    reason: z.string(),
    createdAt: z.string(),
    until: z.string().nullable().describe("When its findings come back; null if it is for good"),
    findings: z.int().describe("How many it now keeps out of the lists"),
  })
  .meta({ id: "SetAside" });
export type SetAside = z.infer<typeof setAsideSchema>;

export type NumberedCover = Cover & { id: number };

export const isOfOneFinding = ({ shape }: Cover): boolean => shape === "single" || shape === "template";

/** Whether a finding is one of those meant. One that has a meant element may have others too. */
export function fits(finding: KeptFinding, cover: Cover): boolean {
  const { shape, subject } = cover;
  if (isOfOneFinding(cover)) return identityOf(finding) === subject;
  if (shape === "element") return textsOf(finding).includes(subject);
  if (shape === "path") return liesUnder(finding, subject);
  if (!fitsCause(finding, cover) || (shape === "page" && pagesOf(finding) !== 1)) return false;
  return !cover.except?.some((other) => fits(finding, { kind: cover.kind, ...other }));
}

/** A dead link lies where it leads, and also where it stands if all the pages that have it are in one place. */
function liesUnder(finding: KeptFinding, path: string): boolean {
  const prefix = withCapitalEscapes(afterHost(path)).replace(/\/$/, "");
  const isUnder = (url: string | undefined): boolean =>
    url !== undefined && isInScope({ mode: "prefix", host: hostOf(path), prefix }, withCapitalEscapes(url));
  // A word's URL is only the first page that has it.
  if (!finding.word && isUnder(finding.url)) return true;
  return !ruleOf(finding.kind)?.judge && isUnder(sharedPathOf(finding));
}

/**
 * Gives the function that finds what sets a finding aside, if anything does: that of the one finding, else the oldest
 * that it fits, else that of its first element if all its elements are set aside.
 */
export function coverFinder<Found extends Cover>(all: Found[]): (finding: KeptFinding) => Found | undefined {
  const singles = new Map<string, Found>();
  const elements = new Map<string, Found>();
  const wider = new Map<string, Found[]>();
  for (const cover of all) {
    if (isOfOneFinding(cover)) singles.set(`${cover.kind} ${cover.subject}`, cover);
    else if (cover.shape === "element") elements.set(`${cover.kind} ${cover.subject}`, cover);
    else append(wider, cover.kind, cover);
  }
  return (finding) => {
    const { kind } = finding;
    const found =
      singles.get(`${kind} ${identityOf(finding)}`) ?? wider.get(kind)?.find((cover) => fits(finding, cover));
    if (found || elements.size === 0) return found;
    const ofElements = textsOf(finding).map((text) => elements.get(`${kind} ${text}`));
    return ofElements.includes(undefined) ? undefined : ofElements[0];
  };
}
