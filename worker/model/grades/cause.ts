import * as z from "zod";

/** What the findings of a cause share. Most are the shapes of `groupByCause`. */
export const CAUSE_SHAPES = [
  "single",
  "template",
  "host",
  "name",
  "folder",
  "target",
  "page",
  "tools",
  "kind",
  "element",
  "rest",
] as const;

const worth = {
  points: z.number().describe("What mending it adds to its category's grade"),
  gain: z.number().describe("About what that adds to the score"),
};

export const exceptSchema = z
  .array(z.object({ shape: z.enum(CAUSE_SHAPES).exclude(["rest"]), subject: z.string() }))
  .optional()
  .describe("Other causes whose findings share that too, as those of a subfolder do, and are no part of it");

export const causeSchema = z
  .object({
    kind: z.string().describe("The rule of its findings"),
    shape: z
      .enum(CAUSE_SHAPES)
      .describe("What they share. `element` is one that pages repeat, and `rest` all the others"),
    subject: z.string().describe("The URL, host, name, folder, page or element that they share, if any"),
    except: exceptSchema,
    headline: z.string(),
    pages: z.int().describe("How many pages it costs points on"),
    ...worth,
    examples: z
      .array(z.object({ url: z.string(), detail: z.string() }))
      .describe("A few of its URLs, or of the pages that have its one URL or element"),
  })
  .meta({ id: "Cause" });
export type Cause = z.infer<typeof causeSchema>;

export const causesSchema = z.object({
  items: z.array(causeSchema).describe("The ten that give most, each if it alone is mended"),
  total: z.int(),
  template: z
    .object({ count: z.int(), ...worth })
    .optional()
    .describe("The URLs or elements that a template repeats, if they are several, mended together"),
});
export type Causes = z.infer<typeof causesSchema>;

/** A rule's causes, before a profile says what they add to the score. */
export interface MeasuredCauses {
  items: Omit<Cause, "gain">[];
  total: number;
  template?: { count: number; points: number };
}
