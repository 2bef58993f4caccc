import * as z from "zod";
import { FULL_CRAWL } from "../crawl/options/options.ts";
import { isActive } from "../model/jobs/job.ts";
import { stopNotes } from "../model/questions/coverage.ts";
import { counted } from "../model/text.ts";
import type { JobStatus, McpBackend, ToolCall } from "./backend.ts";
import { crawlInputs, FOR_ALL_TOOLS, siteUrl, verify } from "./inputs.ts";
import { JOB_OUTPUT } from "./outputs.ts";
import { type ToolResult, type ToolTable, tool } from "./tool.ts";

const POLL_MS = 250;
/** Clients commonly give up on a call after a minute. */
const LONGEST_WAIT_SECONDS = 50;

const crawl = z.string().max(100).describe("The `crawl` that start_job gave");

export const jobTools: ToolTable = (backend) => [
  tool({
    name: "start_job",
    title: "Start a job",
    description: `Starts a crawl in the background, for a site too large for one call, and returns at once. Follow it with read_job. Then pass its \`crawl\` to map_site, check_links, read_page, search_site or audit_site. ${backend.aboutJobs}`,
    effect: "starts",
    input: z.strictObject({ url: siteUrl, ...crawlInputs(FULL_CRAWL), verify: verify.default("internal") }),
    output: JOB_OUTPUT,
    run: async ({ url, ...options }) =>
      resultOf(await backend.startJob({ url, options: { edition: "start", ...options, ...FOR_ALL_TOOLS } })),
  }),
  tool({
    name: "read_job",
    title: "Read a job's state",
    description:
      "Waits a while for a job to end, and says how far it has got. To see what it found, even while it runs, pass its `crawl` to the other tools.",
    input: z.strictObject({
      crawl,
      wait: z
        .number()
        .min(0)
        .max(LONGEST_WAIT_SECONDS)
        .default(20)
        .describe("Most seconds to wait for its end"),
    }),
    output: JOB_OUTPUT,
    run: async ({ crawl, wait }, call) => resultOf(await waitFor(backend, crawl, wait * 1000, call)),
  }),
  tool({
    name: "cancel_job",
    title: "Cancel a job",
    description: "Ends a job for good. What it found so far can still be read.",
    effect: "ends",
    input: z.strictObject({ crawl }),
    output: JOB_OUTPUT,
    run: async ({ crawl }) => resultOf(await backend.cancelJob(crawl)),
  }),
];

async function waitFor(backend: McpBackend, id: string, ms: number, call: ToolCall): Promise<JobStatus> {
  const until = Date.now() + ms;
  let job = await backend.readJob(id);
  while (isActive(job.state) && Date.now() < until && !call.signal.aborted) {
    call.report({ ...job, answered: job.pages });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    job = await backend.readJob(id);
  }
  return job;
}

function resultOf({ id, state, pages, pending, unchecked, stop, error, waiting }: JobStatus): ToolResult {
  const failure = error ?? waiting?.reason;
  const notes = stop ? stopNotes({ stop, pending }) : [];
  if (waiting) notes.push("The site is down, and will be tried again.");
  return {
    summary: `The job's state is ${state}, with ${counted(pages, "page")} visited and ${pending} to go.`,
    notes,
    crawl: id,
    state,
    pages,
    pending,
    unchecked,
    ...(failure && { fromSite: { failure } }),
  };
}
