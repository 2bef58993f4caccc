import { afterEach, expect } from "vitest";
import { refused } from "./offline.mjs";

afterEach(() => expect(refused.splice(0), "connections beyond loopback").toEqual([]));
