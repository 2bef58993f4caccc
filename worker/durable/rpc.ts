// An error loses its class on the way out of a Durable Object, so a Refusal travels as a value.

import { DurableObject } from "cloudflare:workers";
import { type Problem, type ProblemStatus, Refusal } from "../model/problem.ts";

export type Attempt<Value> = { value: Value; problem?: undefined } | { problem: Problem };

export async function attempt<Value>(action: () => Value | Promise<Value>): Promise<Attempt<Value>> {
  try {
    return { value: await action() };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.problem };
    throw error;
  }
}

export function refusalOf({ status, title, detail, ...particulars }: Problem): Refusal {
  return new Refusal(status as ProblemStatus, detail, particulars);
}

/** The caller's side: returns the value, or throws the Refusal again. */
export function unwrap<Value>(result: Attempt<Value>): Value {
  if (result.problem) throw refusalOf(result.problem);
  return result.value;
}

/** A Durable Object whose methods may throw a Refusal. Call them through `remote`. */
export abstract class RemoteObject extends DurableObject<Env> {
  perform(method: string, values: unknown[]): Promise<Attempt<unknown>> {
    return attempt(() => Reflect.apply(Reflect.get(this, method) as () => unknown, this, values));
  }
}

/** The methods of an object, as they look to a caller outside it. */
export type Remote<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Promise<Awaited<Result>>
    : never;
};

interface Namespace {
  getByName(name: string): { perform(method: string, values: unknown[]): unknown };
}

/**
 * A client of one Durable Object. Its calls go through the object's `perform`, and throw what that refuses.
 * With `timeoutMs`, a call that takes longer fails.
 */
export function remote<Methods>(
  namespace: Namespace,
  name: string | (() => Promise<string>),
  timeoutMs?: number,
): Remote<Methods> {
  return clientOf(async (method, values) => {
    const stub = stubOf(namespace, typeof name === "string" ? name : await name());
    const answer = stub.perform(method, values) as Promise<Attempt<unknown>>;
    return unwrap(await (timeoutMs ? within(timeoutMs, answer) : answer));
  });
}

function within<Value>(ms: number, call: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("A Durable Object did not answer in time")), ms);
    call.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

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
function clientOf<Methods extends object>(call: (method: string, values: unknown[]) => unknown): Methods {
  return new Proxy({} as Methods, {
    // With a `then`, the client would be taken for a promise when an async function returns it.
    get: (_, method: string) =>
      method === "then" ? undefined : (...values: unknown[]) => call(method, values),
  });
}
