import { run } from "../../../worker/crawl/sources/source.ts";
import type { Setup } from "../../../worker/crawl/visit/session.ts";
import type { JobStatus, ToolCall } from "../../../worker/mcp/backend.ts";
import { problemOf, Refusal } from "../../../worker/model/problem.ts";
import type { Examined, Question } from "../../../worker/model/questions/question.ts";
import { type DatedReply, examine, replyTo, replyWithText } from "../../../worker/model/questions/reply.ts";
import type { Start } from "../../../worker/model/store/crawl-data.ts";
import { MemoryStore } from "../../../worker/model/store/memory-store.ts";
import { atOnce } from "../../../worker/model/work.ts";
import { ArtifactFile } from "../../io/artifact-file.ts";
import { localBrowser } from "../../io/browser/local-browser.ts";
import { nodeTransport } from "../../io/node-transport.ts";
import type { CommandSource } from "../../sources/command-source.ts";
import { withPaths } from "../../sources/run.ts";

/** The source's own notes name files, which are not our words. */
const READ_AS = { site: "It was read as a built site.", markdown: "It was read as Markdown on GitHub." };

export interface LocalSource extends CommandSource {
  /** What questions call a folder or a file, in place of the address at which it is crawled. */
  fileUrl?: string;
}

/** A crawl that runs in this process, and can be questioned while it runs and afterwards. */
export class LocalCrawl {
  readonly id = crypto.randomUUID();
  /** Never rejects: a failure is kept, and thrown at whoever asks. */
  readonly ended: Promise<void>;
  readonly #store = new MemoryStore(new ArtifactFile());
  readonly #aborter = new AbortController();
  readonly #source: LocalSource;
  readonly #options: Setup["options"];
  #failure: Refusal | undefined;
  #examined: Examined | undefined;

  constructor(source: LocalSource, setup: Omit<Setup, "transport" | "signal">, report?: ToolCall["report"]) {
    const { signal } = this.#aborter;
    this.#source = source;
    this.#options = setup.options;
    this.ended = this.#run({ ...setup, transport: nodeTransport(), browser: localBrowser, signal }, report);
  }

  get status(): JobStatus {
    const store = this.#store;
    const pending = store.end?.pending ?? store.pendingCount("pages") + store.pendingCount("listed");
    const counts = { pages: store.nodeCount, pending, unchecked: store.pendingCount("resources") };
    const error = this.#failure?.message ?? store.end?.outage;
    return { id: this.id, state: this.#state(), ...counts, stop: store.end?.stop, error };
  }

  cancel(): Promise<void> {
    this.#aborter.abort();
    return this.ended;
  }

  reply(asked: Question): DatedReply {
    const { url } = this.#start();
    const question = asked.url === this.#source.fileUrl ? { ...asked, url } : asked;
    if (question.kind === "text") return replyWithText(this.#store, question);
    const reply = atOnce(replyTo(this.examined(), question));
    return {
      ...reply,
      notes: [...reply.notes, ...(this.#source.readAs ? [READ_AS[this.#source.readAs]] : [])],
    };
  }

  examined(): Examined {
    this.#start();
    const examined = this.#examined ?? this.#examine();
    if (this.#store.end) this.#examined = examined;
    return examined;
  }

  /** Throws if there is nothing to ask about. */
  #start(): Start {
    if (this.#failure) throw this.#failure;
    if (!this.#store.start) throw new Refusal(409, "The job has no pages yet.");
    return this.#store.start;
  }

  #examine(): Examined {
    const { files, pathOf } = this.#source;
    const { run, view } = atOnce(examine(this.#store, { files: files?.(this.#store, this.#options) }));
    if (!pathOf) return { run, view };
    const findings = Array.from(view.findings(), (finding) => withPaths(finding, pathOf));
    return { run, view: { ...view, findings: () => findings } };
  }

  #state(): JobStatus["state"] {
    const stop = this.#store.end?.stop;
    if (this.#failure) return this.#aborter.signal.aborted ? "cancelled" : "failed";
    if (!stop) return "running";
    if (stop === "outage") return "failed";
    return stop === "cancelled" ? stop : "done";
  }

  async #run(setup: Setup, report?: ToolCall["report"]): Promise<void> {
    try {
      for await (const event of run(this.#store, this.#source, setup)) {
        if (event.type === "progress") report?.(event);
      }
    } catch (error) {
      this.#failure = error instanceof Refusal ? error : new Refusal(500, problemOf(error).detail);
    }
  }
}
