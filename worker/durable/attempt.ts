import { type Problem, type ProblemStatus, Refusal } from "../model/problem.ts";

/** An error loses its class on the way out of a Durable Object, so a Refusal travels as a value. */
export type Attempt<Value> = { value: Value; problem?: undefined } | { problem: Problem };

export async function attempt<Value>(action: () => Value | Promise<Value>): Promise<Attempt<Value>> {
  try {
    return { value: await action() };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.problem };
    throw error;
  }
}

export function refusalOf({ status, detail, retryAfter }: Problem): Refusal {
  return new Refusal(status as ProblemStatus, detail, retryAfter);
}

/** The caller's side: the value, or the Refusal again. */
export function unwrap<Value>(result: Attempt<Value>): Value {
  if (result.problem) throw refusalOf(result.problem);
  return result.value;
}
