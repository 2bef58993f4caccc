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
