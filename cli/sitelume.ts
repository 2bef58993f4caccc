#!/usr/bin/env node
import module from "node:module";

// From Node 22 on, compiled code is kept between runs, which halves the time to start.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();
await import("./main.ts");
