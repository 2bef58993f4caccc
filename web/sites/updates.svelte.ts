import type { ScanQueue } from "../../worker/model/catalogue/scan.ts";
import type { Problem } from "../../worker/model/problem.ts";
import { api } from "../services/api.ts";

const BUSY_MS = 2000;
const IDLE_MS = 20_000;

/** Tells the screens when what they show may be out of date. */
class Pulse {
  /** Counts the changes that the user has made. */
  edits = $state(0);
  /** Counts the looks at the queue: frequent while scans run, and none while the tab is hidden. */
  ticks = $state(0);
  counts: ScanQueue["counts"] | undefined = $state.raw();
  /** While the server does not answer there are no beats, so screens and half-filled forms stay as they are. */
  problem: Problem | undefined = $state.raw();

  get scans(): number {
    return (this.counts?.running ?? 0) + (this.counts?.waiting ?? 0);
  }

  /** Beats until the function that it returns is called. */
  start(): () => void {
    let timer: ReturnType<typeof setTimeout>;
    const stop = new AbortController();
    const beat = async (): Promise<void> => {
      const queue = document.hidden ? undefined : await api<ScanQueue>("/api/sites/queue?limit=1");
      if (stop.signal.aborted) return;
      this.problem = queue?.problem;
      if (queue?.value) {
        this.counts = queue.value.counts;
        this.ticks++;
      }
      timer = setTimeout(beat, queue?.value && this.scans === 0 ? IDLE_MS : BUSY_MS);
    };
    timer = setTimeout(beat, this.edits > 0 ? BUSY_MS / 4 : 0);
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }
}

export const updates = new Pulse();
