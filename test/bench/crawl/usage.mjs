// Loaded into each measured process: reports what it used on descriptor 3 as it ends.
import { writeSync } from "node:fs";

process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));
