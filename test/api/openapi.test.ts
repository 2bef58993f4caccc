import { afterAll, beforeAll, expect, it } from "vitest";
import { startServer } from "../support/server.ts";

let server: Awaited<ReturnType<typeof startServer>>;
let operations: string[][];
beforeAll(async () => {
  server = await startServer();
  const { paths } = await server.json("/api/openapi.json");
  operations = Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).map((verb) => [verb.toUpperCase(), path]),
  );
});
afterAll(() => server.stop());

it("serves every operation that it describes, and fails at none for an empty request", async () => {
  expect(operations.length).toBeGreaterThan(50);
  for (const [method, path] of operations) {
    const response = await server.call(path.replace("{target}", "").replace(/\{\w+\}/g, "1"), { method });
    expect(response.status, `${method} ${path}`).toBeLessThan(500);
    expect(await response.text(), `${method} ${path}`).not.toContain("no such route");
  }
});

it("shows every operation on a page that needs no script and no other host", async () => {
  const page = await (await server.call("/api/docs")).text();
  for (const [method, path] of operations) expect(page).toContain(`${method}</span> <code>${path}</code>`);
  expect(page).not.toMatch(/<script|style=|(href|src)="(http|\/\/)|undefined|\[object/);
});

it.each([
  ["an unknown method", { method: "PUT" }, /no such route for PUT/],
  ["malformed JSON", { body: "{", headers: { "content-type": "application/json" } }, /Malformed JSON/],
  ["no Content-Type", { body: Buffer.from("{}") }, /Content-Type: application\/json/],
  ["the Content-Type of curl -d", { body: new URLSearchParams({ url: "x" }) }, /curl --json/],
])("says what to do about %s", async (_, init, advice) => {
  const response = await server.call("/api/crawls", { method: "POST", ...init });
  expect((await response.json()).detail).toMatch(advice);
});

it.each([
  ["/api/crawls", 1],
  ["/api/sites/import", 20],
  ["/api/walks?name=large", 32],
])("gives its 413 to a client that is still sending to %s", async (path, megabytes) => {
  for (const length of [megabytes * 1e6 + 1, 40e6, 40e6, 40e6]) {
    const response = await server.call(path, { method: "POST", body: Buffer.alloc(length) });
    expect((await response.json()).detail).toBe(`The body is larger than ${megabytes} MB.`);
  }
});
