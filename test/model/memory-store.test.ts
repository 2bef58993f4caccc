import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { describeStore } from "../support/store-suite.ts";

describeStore("MemoryStore", async (use) => use(new MemoryStore(), (same) => same));
