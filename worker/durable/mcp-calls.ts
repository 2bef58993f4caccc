import { DurableObject } from "cloudflare:workers";
import { stubOf } from "./rpc.ts";

export function mcpCalls(env: Env): DurableObjectStub<McpCalls> {
  return stubOf(env.MCP_CALLS, "calls");
}

/**
 * An MCP client cancels a call in a request of its own, which may reach another machine than the call did.
 * The two meet here. Nothing is stored.
 */
export class McpCalls extends DurableObject<Env> {
  readonly #waiting = new Map<string, (isCancelled: boolean) => void>();

  /** Resolves when the call ends, to whether it was cancelled. */
  watch(call: string): Promise<boolean> {
    this.end(call, false);
    return new Promise((resolve) => this.#waiting.set(call, resolve));
  }

  end(call: string, isCancelled: boolean): void {
    this.#waiting.get(call)?.(isCancelled);
    this.#waiting.delete(call);
  }
}
