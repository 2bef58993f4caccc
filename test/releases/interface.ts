import { cli } from "../support/cli.ts";
import { ORIGIN } from "./site.ts";

/** The names that other programs rely on, such as flags and JSON fields, listed by where they occur. */
export type Names = Record<string, string[]>;

const COMMANDS = ["map", "check", "diff", "audit", "walk", "report", "serve"];
const CSV_ROUTES = [
  "/export",
  "/slices?by=owner&format=csv",
  "/fixes?format=csv",
  "/findings?format=csv",
  "/audits/1/matches?format=csv",
];
const SITE = `${ORIGIN}/shop/`;

/** Asks one build for its names. `server` runs that build on the data in `folder`, a release's fixtures. */
export async function interfaceOf(server, folder: string, binary?: string): Promise<Names> {
  const names = { ...(await apiNames(server)), ...(await commandLineNames(folder, binary)) };
  return Object.fromEntries(Object.entries(names).map(([where, list]) => [where, [...new Set(list)]]));
}

async function apiNames(server): Promise<Names> {
  const { paths, components } = await server.json("/api/openapi.json");
  const names: Names = { "OpenAPI components": Object.keys(components.schemas) };
  const fieldsIn = (body): string[] => schemaFields(body?.content?.["application/json"]?.schema, components);
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, { parameters = [], requestBody, responses }] of Object.entries(operations)) {
      const successes = Object.keys(responses).filter((status) => Number(status) < 400);
      names[`${method.toUpperCase()} ${path}`] = [
        ...parameters.map(({ name }) => `?${name}`),
        ...fieldsIn(requestBody).map((field) => `body${field}`),
        ...successes.flatMap((status) => ["", ...fieldsIn(responses[status])].map((field) => status + field)),
      ];
    }
  }
  for (const route of CSV_ROUTES)
    names[`/api/sites${route} columns`] = columnsOf(await (await server.call(`/api/sites${route}`)).text());

  const events = (await (await server.call(`/events?url=${SITE}&refresh=true`)).text()).trim().split("\n");
  // How many progress events there are, if any, depends on how fast the crawl was.
  names["/events fields"] = events
    .map((line) => JSON.parse(line))
    .flatMap((event) => (event.type === "progress" ? [] : fieldsOf(event, event.type)));
  return names;
}

async function commandLineNames(folder: string, binary?: string): Promise<Names> {
  const output = async (...args: string[]) => (await cli(args, { cwd: folder, binary })).stdout;
  const names: Names = {};
  for (const command of COMMANDS)
    names[`${command} flags`] = (await output(command, "--help")).match(/(?<=\s)--?[a-z][\w-]*/g);
  for (const args of [
    ["map", SITE],
    ["check", SITE],
    ["audit", SITE, "--find", "Old Brand"],
    ["report", "walk.log"],
  ]) {
    names[`${args[0]} fields`] = fieldsOf(JSON.parse(await output(...args, "--format", "json")));
    names[`${args[0]} columns`] = columnsOf(await output(...args, "--format", "csv"));
  }
  names["audit columns without --find"] = columnsOf(await output("audit", SITE, "--format", "csv"));
  names["diff fields"] = fieldsOf(JSON.parse(await output("diff", "graph.json", "graph.json", "-f", "json")));
  return names;
}

/** Each with its position, since scripts read CSV by position too. */
function columnsOf(csv: string): string[] {
  const [heading] = csv.split(/\r?\n/);
  return heading.split(",").map((name, position) => `${position}:${name}`);
}

/** The path to each value in a JSON document, such as `.nodes[].url`. */
function fieldsOf(value: unknown, path = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    `${path}.${key}`,
    ...fieldsOf(inner, `${path}.${key}`),
  ]);
}

/** The same paths, for each value that a JSON Schema describes. */
function schemaFields(schema, components, path = ""): string[] {
  if (!schema) return [];
  const { $ref, items, properties = {}, allOf = [], anyOf = [], oneOf = [] } = schema;
  const named = $ref && components.schemas[$ref.split("/").at(-1)];
  return [
    ...[named, ...allOf, ...anyOf, ...oneOf].flatMap((part) => schemaFields(part, components, path)),
    ...schemaFields(items, components, `${path}[]`),
    ...Object.entries(properties).flatMap(([key, inner]) => [
      `${path}.${key}`,
      ...schemaFields(inner, components, `${path}.${key}`),
    ]),
  ];
}
