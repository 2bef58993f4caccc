/** A deploy restarts every Durable Object, which takes a second or two. */
const RETRY_WAITS_MS = [100, 400, 1500];

type Method = (...values: unknown[]) => unknown;

/** Makes a call again if the platform marks its failure as one that passes. */
export async function retrying<Value>(call: () => Promise<Value>): Promise<Value> {
  for (const waitMs of RETRY_WAITS_MS) {
    try {
      return await call();
    } catch (error) {
      const { retryable, overloaded } = Object(error) as { retryable?: boolean; overloaded?: boolean };
      if (!retryable || overloaded) throw error;
      await scheduler.wait(waitMs * (1 + Math.random() / 2));
    }
  }
  return call();
}

/** The stub of a Durable Object, whose calls are retried. Each try gets a new stub, since one stays broken after a failure. */
export function stubOf<Stub extends object>(
  namespace: { getByName(name: string): Stub },
  name: string,
): Stub {
  function call(method: string, values: unknown[]): Promise<unknown> {
    const once = async (): Promise<unknown> =>
      (namespace.getByName(name) as Record<string, Method>)[method]?.(...values);
    // The first try may have read part of a stream.
    return values.flat().some((value) => value instanceof ReadableStream) ? once() : retrying(once);
  }
  return clientOf(call);
}

/** An object whose every method is `call`. */
export function clientOf<Methods extends object>(
  call: (method: string, values: unknown[]) => unknown,
): Methods {
  return new Proxy({} as Methods, {
    // With a `then`, the client would be taken for a promise when an async function returns it.
    get: (_, method: string) =>
      method === "then" ? undefined : (...values: unknown[]) => call(method, values),
  });
}
