import { createHash } from "node:crypto";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Validator } from "../../../worker/crawl/walk/walker.ts";

const MOST_REMEMBERED = 100_000;

/** html-validate in a thread of its own, where its seconds on a large page are added to no walker's hit. */
export function startValidator(): { validate: Validator; stop(): Promise<unknown> } {
  const thread = new Worker(new URL("validator-thread.js", import.meta.url));
  const known = new Map<string, Promise<string | undefined>>();
  let last: Promise<string | undefined> = once(thread, "online").then(() => undefined);

  async function ask(html: string): Promise<string | undefined> {
    thread.postMessage(html);
    const [flaw] = await once(thread, "message");
    return flaw;
  }

  function validate(html: string): Promise<string | undefined> {
    const key = createHash("sha1").update(html).digest("base64");
    const remembered = known.get(key);
    if (remembered) return remembered;
    last = last.then(() => ask(html));
    if (known.size < MOST_REMEMBERED) known.set(key, last);
    return last;
  }

  return { validate, stop: () => thread.terminate() };
}
