import { expect, it } from "vitest";
import { streamOf } from "../../worker/durable/text-stream.ts";

it("lets other work run while a quick reader takes a long stream", async () => {
  let hasOtherRun = false;
  let bytesBefore = 0;
  function* pieces() {
    setTimeout(() => (hasOtherRun = true));
    for (let count = 0; count < 100; count++) {
      if (!hasOtherRun) bytesBefore += 50_000;
      yield "x".repeat(50_000);
    }
  }
  let bytes = 0;
  for await (const { length } of streamOf(pieces())) bytes += length;
  expect(bytes).toBe(5_000_000);
  expect(bytesBefore).toBeLessThan(1_000_000);
});
