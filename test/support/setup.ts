import fc from "fast-check";
import { afterEach, expect } from "vitest";
import { refused } from "./offline.mjs";

fc.configureGlobal({ seed: 20261225 });

afterEach(() => expect(refused.splice(0), "connections beyond loopback").toEqual([]));
