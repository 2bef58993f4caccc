import { SYSTEM_CLOCK } from "../../worker/crawl/http/clock.ts";

/** Time that passes `speed` times as fast, so that a crawl's waits are real and short. */
export function fastClock(speed = 50) {
  const began = SYSTEM_CLOCK.now();
  return {
    now: () => began + (SYSTEM_CLOCK.now() - began) * speed,
    random: () => 0.5,
    after: (ms, callback) => SYSTEM_CLOCK.after(ms / speed, callback),
  };
}

/** Real time, until `skip` jumps ahead and runs the timers that have come due. So a timeout needs no waiting for. */
export function skippingClock() {
  const timers = new Set<{ dueAt: number; run(): void }>();
  let skippedMs = 0;
  const now = () => SYSTEM_CLOCK.now() + skippedMs;
  return {
    now,
    random: SYSTEM_CLOCK.random,
    after(ms: number, callback: () => void): () => void {
      function cancel(): void {
        timers.delete(timer);
        cancelRealTimer();
      }
      function run(): void {
        cancel();
        callback();
      }
      const timer = { dueAt: now() + ms, run };
      const cancelRealTimer = SYSTEM_CLOCK.after(ms, run);
      timers.add(timer);
      return cancel;
    },
    skip(ms: number): void {
      skippedMs += ms;
      for (const timer of timers) if (timer.dueAt <= now()) timer.run();
    },
  };
}
