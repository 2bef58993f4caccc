import { isActive, type Job } from "../model/job.ts";
import { problemOf, Refusal } from "../model/problem.ts";
import { FORMAT_VERSION } from "../model/site.ts";

const EVERY_MS = 500;
/** Each look at the job is a subrequest, and an invocation has 10,000. */
const MOST_LOOKS = 7200;

/** A job's progress as NDJSON, until it no longer runs. */
export function jobEvents(first: Job, look: () => Promise<Job>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  const events = watch(first, look);
  return new ReadableStream({
    async pull(stream) {
      const { done, value } = await events.next();
      if (done) stream.close();
      else stream.enqueue(encoder.encode(`${JSON.stringify(value)}\n`));
    },
  });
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
