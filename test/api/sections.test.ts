import { afterAll, expect, test, vi } from "vitest";
import { startServer } from "../support/server.ts";
import { page, serveSite } from "../support/site.ts";

const server = await startServer();
afterAll(() => server.stop());

test("an instant crawl and a job follow a sidebar that the start page lacks", async () => {
  const sidebar = `<nav><ul><li>Breads<ul><li><a href="/rye">Rye</a><li><a href="/oat">Oat</a></ul></ul></nav>`;
  const { url } = await serveSite({
    "/": page("Bakery", "/rye"),
    "/rye": page("All about rye") + sidebar,
    "/oat": page("All about oats") + sidebar,
  });
  const { id } = await server.json("/api/crawls", { method: "POST", json: { url } });
  await vi.waitUntil(async () => (await server.json(`/api/crawls/${id}`)).state === "done", 20_000);
  for (const path of [`/json/${url}`, `/api/crawls/${id}/graph`]) {
    const { nodes } = await server.json(path);
    expect(nodes[2]).toMatchObject({ menu: ["Breads", "Oat"], section: ["Breads"] });
  }
});
