import { once } from "node:events";
import {
  Agent,
  createServer,
  type IncomingMessage,
  request,
  type Server,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import { Refusal } from "../../worker/model/problem.ts";

/** Shorter than workerd's own idle timeout, so that no request is sent down a connection that it is closing. */
const IDLE_MS = 2000;
const LONGEST_HEADERS = 65_536;

/**
 * What Cloudflare's edge does for the Worker: it says who is calling, and that a caller has gone.
 * workerd alone does not notice a closed connection until it writes, so a crawl would run on.
 */
export class EdgeProxy {
  readonly #server: Server;
  readonly #agent = new Agent({ keepAlive: true, timeout: IDLE_MS });
  readonly #trustedHeader: string | undefined;
  #open = (_port: number): void => {};
  /** Requests wait here until workerd listens. */
  readonly #workerPort = new Promise<number>((resolve) => {
    this.#open = resolve;
  });

  /** `trustedHeader` is the one in which a reverse proxy names the client. */
  constructor(trustedHeader?: string) {
    this.#trustedHeader = trustedHeader?.toLowerCase();
    this.#server = createServer({ maxHeaderSize: LONGEST_HEADERS }, async (incoming, outgoing) => {
      this.#forward(incoming, outgoing, await this.#workerPort);
    });
  }

  /** Returns the port, which matters when 0 was asked for. */
  async listen(host: string, port: number): Promise<number> {
    try {
      await once(this.#server.listen(port, host), "listening");
    } catch (error) {
      const inUse = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
      const cause = inUse ? "It is in use: choose another with --port." : (error as Error).message;
      throw new Refusal(409, `Cannot listen on ${host} port ${port}. ${cause}`);
    }
    return (this.#server.address() as AddressInfo).port;
  }

  openTo(workerPort: number): void {
    this.#open(workerPort);
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  #forward(incoming: IncomingMessage, outgoing: ServerResponse, port: number): void {
    if (outgoing.destroyed) return;
    const { method, url: path } = incoming;
    const { connection, expect, upgrade, ...headers } = incoming.headers;
    headers["cf-connecting-ip"] = this.#clientOf(incoming);
    headers["x-forwarded-proto"] =
      this.#trustedHeader && headers["x-forwarded-proto"] === "https" ? "https" : "http";

    const upstream = request(
      { host: "127.0.0.1", port, method, path, headers, agent: this.#agent },
      (answer) => {
        // workerd may close its connection after refusing a body. The client's must stay open, or
        // the client would fail while sending the rest, and never read the answer.
        const { connection: _, ...answered } = answer.headers;
        outgoing.writeHead(answer.statusCode ?? 500, answered);
        answer.on("end", () => {
          if (incoming.readableEnded) return;
          incoming.unpipe(upstream).resume();
          upstream.destroy();
        });
        answer.on("error", () => outgoing.destroy()).pipe(outgoing);
      },
    );
    upstream.on("error", () => {
      // The Worker may refuse a body, and hang up, while the client is still sending it.
      incoming.resume();
      if (!outgoing.headersSent) outgoing.destroy();
    });
    outgoing.on("close", () => {
      if (outgoing.writableFinished) return;
      // The client has gone. workerd notices a reset at once, unlike an orderly close.
      if (upstream.socket?.readyState === "open") upstream.socket.resetAndDestroy();
      else upstream.destroy();
    });
    // The headers are sent before any of the body has come, so that the Worker can refuse it by its length.
    if (headers["content-length"]) upstream.flushHeaders();
    incoming.pipe(upstream);
  }

  /** A proxy appends the address that it saw to whatever the client sent, so only the last one can be trusted. */
  #clientOf({ headers, socket }: IncomingMessage): string {
    const named = String((this.#trustedHeader && headers[this.#trustedHeader]) ?? "");
    return named.split(",").at(-1)?.trim() || socket.remoteAddress || "";
  }
}
