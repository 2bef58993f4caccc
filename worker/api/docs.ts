import { type OpenAPIHono, z } from "@hono/zod-openapi";
import { html } from "hono/html";
import project from "../../package.json" with { type: "json" };
import { json, plain, textResponse } from "./http/responses.ts";
import { type ApiRoute, type HonoEnv, route } from "./http/route.ts";

/** The description of an app's routes, for programs and for people. */
export function docsRoutes(app: OpenAPIHono<HonoEnv>): ApiRoute[] {
  const info = { title: "sitelume", version: project.version, description: project.description };
  let document: ApiDocument | undefined;
  // Made on first use, which keeps it out of the Worker's start-up time.
  const describe = (): ApiDocument =>
    (document ??= app.getOpenAPI31Document({ openapi: "3.1.0", info }) as unknown as ApiDocument);

  return [
    route("GET /api/openapi.json", "The API, in OpenAPI 3.1", {
      access: "anyone",
      anyOrigin: true,
      gives: json("The API, in OpenAPI 3.1", z.looseObject({})),
      handle: () => Response.json(describe()),
    }),
    route("GET /api/docs", "The API, as a page", {
      access: "anyone",
      gives: plain("The API, as a page", "text/html"),
      handle: async () => textResponse(String(await docsPage(describe())), "text/html"),
    }),
    route("GET /api/docs.css", "That page's stylesheet", {
      access: "anyone",
      gives: plain("That page's stylesheet", "text/css"),
      handle: () => textResponse(DOCS_STYLE, "text/css"),
    }),
  ];
}

/** It is served apart, since the Content-Security-Policy allows no inline style. The colours are the app's. */
const DOCS_STYLE = `
:root { color-scheme: light dark; --line: light-dark(#e5e2da, #262f47); --quiet: light-dark(#575e72, #a0aac1); }
body { max-width: 60rem; margin: auto; padding: 1rem 1rem 4rem; font: 15px/1.5 system-ui, sans-serif;
  background: light-dark(#fbfaf7, #0e1320); color: light-dark(#171a26, #eef1f8); overflow-wrap: anywhere; }
a, .method { color: light-dark(#3541bd, #a3bbff); }
nav { display: flex; flex-wrap: wrap; gap: 0 1rem; }
h2 { margin-top: 2.5rem; }
h3 { margin: 1rem 0 0.25rem; font-size: 1em; }
code, .method { font: 0.9em ui-monospace, Menlo, Consolas, monospace; }
.method { display: inline-block; width: 4.5em; font-weight: 700; }
details { border-top: 1px solid var(--line); padding: 0.5rem 0; }
summary { cursor: pointer; }
details > div { padding: 0 0 0.5rem 1rem; }
ul { margin: 0.25rem 0; padding-left: 1rem; list-style: none; border-left: 1px solid var(--line); }
li > code { font-weight: 700; }
.quiet { color: var(--quiet); margin-left: 0.5em; }
`;

type Html = ReturnType<typeof html>;
type Body = { description?: string; content?: Record<string, { schema: Schema }> };

interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}

interface Operation {
  tags: string[];
  summary: string;
  description?: string;
  security?: unknown[];
  parameters?: { name: string; required?: boolean; schema: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

/** As much of OpenAPI as the page shows. */
interface ApiDocument {
  info: { title: string; version: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

function docsPage({ info, paths, components }: ApiDocument): Html {
  const sections = new Map<string, Html[]>();
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      const [tag = ""] = operation.tags;
      sections.set(tag, [...(sections.get(tag) ?? []), routeEntry(method, path, operation)]);
    }
  }
  const types = Object.entries(components.schemas);
  sections.set(
    "Types",
    types.map(([name, schema]) => html`<h3 id="type-${name}">${name}</h3>${fields(schema)}`),
  );

  return html`<!doctype html>
    <html lang="en">
    <meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${info.title} API</title><link rel="stylesheet" href="/api/docs.css">
    <main>
      <h1>${info.title} API <small class="quiet">${info.version}</small></h1>
      <p>Routes marked “owner” need <code>Authorization: Bearer TOKEN</code>. Those marked “share”
        also take the key of a read-only link in its place. Every error is a
        <a href="#type-Problem">Problem</a>. Programs can read <a href="/api/openapi.json">openapi.json</a>.</p>
      <nav>${[...sections.keys()].map((tag, place) => html`<a href="#part-${place}">${tag}</a>`)}</nav>
      ${[...sections].map(([tag, items], place) => html`<h2 id="part-${place}">${tag}</h2>${items}`)}
    </main>
    </html>`;
}

function routeEntry(method: string, path: string, operation: Operation): Html {
  const { summary, description, security, parameters = [], requestBody, responses } = operation;
  const answers = Object.entries(responses).filter(([status]) => status !== "default");
  const rows = parameters.map(({ name, schema, required }) => field(name, schema, required));
  return html`<details>
    <summary><span class="method">${method.toUpperCase()}</span> <code>${path}</code>
      <span class="quiet">${summary}${security && " · owner"}${security?.[1] ? " or share" : ""}</span></summary>
    <div>
      ${description && html`<p>${description}</p>`}
      ${rows.length > 0 && html`<h3>Parameters</h3><ul>${rows}</ul>`}
      ${requestBody && body("Body", requestBody)}
      ${answers.map(([status, answer]) => body(status, answer))}
    </div>
  </details>`;
}

function body(title: string, { description, content = {} }: Body): Html {
  const forms = Object.entries(content).map(
    ([type, { schema }]) =>
      html`<code>${type}</code> <span class="quiet">${typeOf(schema)}</span>${fields(schema)}<br>`,
  );
  return html`<h3>${title} <span class="quiet">${description}</span></h3>${forms}`;
}

function fields(schema: Schema): Html {
  const { properties, required = [], items, anyOf, oneOf, allOf } = schema;
  if (!properties) return html`${(items ? [items] : (anyOf ?? oneOf ?? allOf ?? [])).map(fields)}`;
  return html`<ul>${Object.entries(properties).map(([name, one]) => field(name, one, required.includes(name)))}</ul>`;
}

function field(name: string, schema: Schema, required = false): Html {
  const fallback = schema.default === undefined ? "" : `, default ${JSON.stringify(schema.default)}`;
  return html`<li><code>${name}${required ? "" : "?"}</code> <span class="quiet">${typeOf(schema)}${fallback}</span>
    ${schema.description && html`— ${schema.description}`}${fields(schema)}</li>`;
}

function typeOf(schema: Schema): Html {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return html`<a href="#type-${name}">${name}</a>`;
  if (schema.items) return html`list of ${typeOf(schema.items)}`;
  const parts = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  const joint = schema.allOf ? " and " : " or ";
  if (parts) return html`${parts.map((part, place) => html`${place > 0 && joint}${typeOf(part)}`)}`;
  return html`${(schema.enum ?? [schema.type ?? "any"].flat()).map(String).join(" | ")}`;
}
