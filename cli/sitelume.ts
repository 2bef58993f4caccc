#!/usr/bin/env node
import module from "node:module";

// From Node 22 on, compiled code is kept between runs, which makes for a quicker start.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();
await import("./main.ts");
