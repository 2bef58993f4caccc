import { expect, test } from "vitest";
import { stubOf } from "../../worker/durable/rpc.ts";

/** Each of the first stubs is broken for good, as the platform's are after a failure. */
function namespaceFailingWith(...faults) {
  return {
    getByName(name) {
      const fault = faults.shift();
      const greet = async (word) =>
        fault ? Promise.reject(Object.assign(new Error("Reset"), fault)) : `${word} ${name}`;
      return { greet };
    },
  };
}

test("a call that fails as retryable is made again, on a new stub", async () => {
  const namespace = namespaceFailingWith({ retryable: true }, { retryable: true });
  expect(await stubOf(namespace, "gate").greet("Hello")).toBe("Hello gate");
});

test.for([
  ["is not retryable", {}, "Hello"],
  ["finds the object overloaded", { retryable: true, overloaded: true }, "Hello"],
  ["sends a stream", { retryable: true }, undefined],
])("a call that %s is not made again", async ([, fault, word = new ReadableStream()]) => {
  await expect(stubOf(namespaceFailingWith(fault), "gate").greet(word)).rejects.toThrow("Reset");
});
