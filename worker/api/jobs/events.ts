import { streamOf } from "../../durable/text-stream.ts";
import { isActive, type Job } from "../../model/jobs/job.ts";
import { problemOf, Refusal } from "../../model/problem.ts";
import { FORMAT_VERSION } from "../../model/store/crawl-data.ts";

const EVERY_MS = 500;
/** Each look at the job is a subrequest, and an invocation has 10,000. */
const MOST_LOOKS = 7200;

/** A job's progress as NDJSON, until it no longer runs. */
export function jobEvents(first: Job, look: () => Promise<Job>): ReadableStream<Uint8Array> {
  async function* lines(): AsyncGenerator<string> {
    for await (const event of watch(first, look)) yield `${JSON.stringify(event)}\n`;
  }
  return streamOf(lines());
}

async function* watch(first: Job, look: () => Promise<Job>): AsyncGenerator<object> {
  let job = first;
  yield { type: "start", version: FORMAT_VERSION, ...job };
  try {
    for (let looks = 0; isActive(job.state) && looks < MOST_LOOKS; looks++) {
      await scheduler.wait(EVERY_MS);
      job = await look();
      yield { type: "progress", ...job };
    }
    if (job.state === "failed") throw new Refusal(502, job.error ?? "The job failed.");
    yield { type: "end", ...job };
  } catch (error) {
    yield { type: "error", ...problemOf(error) };
  }
}
