import * as z from "zod";
import { ruleResultSchema } from "../grades/grade.ts";
import { perCategory } from "../rules/category.ts";
import { gradeSchema, gradesSchema, scoresSchema } from "./grades.ts";
import { siteLabelSchema } from "./site.ts";

/** A scan that is paused to make room for others is `queued` again. Only one that is `done` has grades. */
const SCAN_STATES = ["queued", "running", "done", "cancelled", "failed", "unreachable"] as const;
export type ScanState = (typeof SCAN_STATES)[number];

const SCAN_CAUSES = ["schedule", "request", "audit", "acceptance"] as const;
export type ScanCause = (typeof SCAN_CAUSES)[number];

export const scanSchema = z
  .object({
    id: z.int(),
    site: z.int(),
    state: z.enum(SCAN_STATES),
    cause: z.enum(SCAN_CAUSES),
    createdAt: z.string(),
    endedAt: z.string().nullable(),
    ...scoresSchema.shape,
    profile: z.string().nullable().describe("The profile that it was graded by"),
    pages: z.int(),
    stop: z.string().nullable().describe("Why its crawl ended, as in a graph"),
    findings: z.object({ new: z.int(), mended: z.int(), standing: z.int() }).nullable(),
    setAside: z.int().describe("Findings that its grades leave out, since they were set aside"),
    error: z.string().nullable().describe("Why it has no grades"),
    formerUrl: z.string().nullable().describe("The address that it read, if the site has since got another"),
    gradeVersion: z
      .int()
      .nullable()
      .describe("The version of the grading. Grades of different versions do not compare"),
    newGradeVersion: z.boolean().describe("The scan before it was graded by another version"),
    hasCrawl: z.boolean().describe("Its graph and pages have not been pruned"),
  })
  .meta({ id: "Scan" });
export type ScanSummary = z.infer<typeof scanSchema>;

export const scanReportSchema = z
  .object({
    ...scanSchema.shape,
    checks: z
      .array(ruleResultSchema.extend({ failedBefore: z.int().nullable().describe("In the scan before") }))
      .nullable()
      .describe("The costliest first; null if it has no grades, or they are all that is kept"),
    notes: z.array(z.string()).describe("What the grades lack, such as PageSpeed scores"),
  })
  .meta({ id: "ScanReport" });
export type ScanReport = z.infer<typeof scanReportSchema>;

const queuedSchema = z
  .object({
    scan: z.int(),
    site: siteLabelSchema,
    state: z.enum(SCAN_STATES),
    cause: z.enum(SCAN_CAUSES),
    since: z.string().describe("When it came into this state"),
    pages: z.int(),
    pending: z.int().describe("URLs that wait"),
    why: z.string().describe("What it does, waits for or failed at, as a sentence"),
  })
  .meta({ id: "QueuedScan" });
export type QueuedScan = z.infer<typeof queuedSchema>;

export const queueSchema = z.object({
  cap: z.int().describe("The most scans that run at once"),
  counts: z.object({ running: z.int(), waiting: z.int(), failed: z.int() }),
  regrading: z.int().describe("Sites whose grades have yet to follow what was set aside or brought back"),
  running: z.array(queuedSchema),
  waiting: z.array(queuedSchema).describe("In the order of their turns"),
  failed: z.array(queuedSchema).describe("Sites whose latest scan gave no grades, newest first"),
});
export type ScanQueue = z.infer<typeof queueSchema>;

export const gradedPageSchema = z
  .object({
    id: z.int().describe("Its id in the graph, or its row in a list of URLs"),
    url: z.string(),
    title: z.string(),
    score: gradeSchema,
    grades: gradesSchema,
    faults: z.array(z.object({ check: z.string(), title: z.string(), mend: z.string(), detail: z.string() })),
  })
  .meta({ id: "GradedPage" });
export type GradedPage = z.infer<typeof gradedPageSchema>;

const byNode = z.array(gradeSchema);

/** Indexed by a node's id in the graph. A page that did not answer has null. */
export const mapHealthSchema = z.object({ score: byNode, ...perCategory(() => byNode) });
export type MapHealth = z.infer<typeof mapHealthSchema>;
