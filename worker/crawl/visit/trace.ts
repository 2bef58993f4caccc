import { decode } from "../../model/decode.ts";
import type { Answer, Client, Reply } from "../http/client.ts";
import type { Clock } from "../http/clock.ts";
import { refererFor } from "../http/identity.ts";

/** Watches one visit on the wire, for drivers that act as a visitor does: a walk and a login. */
export class Trace {
  /** Every request that was sent, also those that a trail leaves out because they lead back. */
  readonly hops: { url: string; reply: Reply }[] = [];
  /** Time spent waiting for the server, over all hops. Reading the pages is not counted. */
  ms = 0;
  /** The last body ended early. Taken before the page is read, which marks one with too many links alike. */
  cutOff = false;
  readonly #clock: Clock;
  readonly #referrer: string | undefined;

  constructor(clock: Clock, referrer?: string) {
    this.#clock = clock;
    this.#referrer = referrer;
  }

  readonly wrap =
    (client: Client): Client =>
    async (request) => {
      const headers = this.#headersFor(request.url, request.body !== undefined);
      const began = this.#clock.now();
      const reply = await client({ ...request, headers });
      this.ms += reply.kind === "response" ? reply.ms : this.#clock.now() - began;
      this.cutOff = reply.kind === "response" && reply.truncated === true;
      this.hops.push({ url: request.url, reply });
      return reply;
    };

  get answer(): Answer | undefined {
    const reply = this.hops.at(-1)?.reply;
    return reply?.kind === "response" ? reply : undefined;
  }

  /** The last body as text; empty if none was read. */
  text(): string {
    const { answer } = this;
    return answer?.body ? decode(answer.body, "html", answer.header("content-type")).text : "";
  }

  /** Guards against forged requests ask where a form came from. Another origin learns no path. */
  #headersFor(url: string, posts: boolean): Record<string, string> {
    const headers: Record<string, string> = posts
      ? { "content-type": "application/x-www-form-urlencoded" }
      : {};
    if (!this.#referrer) return headers;
    const referer = refererFor(url, this.#referrer);
    if (referer) headers.referer = referer;
    if (posts) headers.origin = new URL(this.#referrer).origin;
    return headers;
  }
}
