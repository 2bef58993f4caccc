import { expect, it } from "vitest";
import { app } from "../../worker/api/app.ts";

it("describes every route of the app in OpenAPI", () => {
  const { paths } = app.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "", version: "" } });
  const routes = app.routes.filter(({ method, path }) => method !== "ALL" && path !== "/*");
  const spelled = (path) => path.replace("*", "{target}").replace(/:(\w+)/g, "{$1}");
  expect(routes.length).toBeGreaterThan(50);
  expect(routes.filter(({ method, path }) => !paths[spelled(path)]?.[method.toLowerCase()])).toEqual([]);
});
