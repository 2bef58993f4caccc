export const EXIT = { ok: 0, faults: 1, usage: 2, couldNotRun: 3, interrupted: 130 } as const;
