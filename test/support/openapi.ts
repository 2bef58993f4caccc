import { Ajv2020 } from "ajv/dist/2020.js";

const ajv = new Ajv2020({ strict: false, validateFormats: false, validateSchema: false });
const pointer = (...names) => names.map((name) => encodeURIComponent(name.replaceAll("/", "~1"))).join("/");
const patternOf = (path) => new RegExp(`^${path.replace("{target}", ".*").replace(/\{\w+\}/g, "[^/]+")}$`);
let loading: Promise<object> | undefined;

async function load(origin) {
  const document = await (await fetch(`${origin}/api/openapi.json`)).json();
  ajv.addSchema(document, "api");
  return document.paths;
}

/** Throws unless /api/openapi.json allows this answer: its route, status and media type, and its JSON. */
export async function assertDocumented(origin, verb, address, response) {
  const [path] = address.split("?");
  const method = verb.toLowerCase();
  if (!/^\/(api|json|events)\b/.test(path) || ["head", "options"].includes(method)) return;
  loading ??= load(origin);
  const paths = await loading;
  const fail = (why) => {
    throw new Error(`${verb} ${path} gave ${response.status}, and /api/openapi.json disagrees: ${why}`);
  };
  async function validate(...names) {
    const isValid = ajv.getSchema(`api#/${pointer(...names)}`);
    if (!isValid(await response.clone().json())) fail(ajv.errorsText(isValid.errors));
  }

  const type = response.headers.get("content-type")?.split(";")[0];
  if (response.status >= 400)
    return type === "application/problem+json" ? validate("components", "schemas", "Problem") : fail(type);

  const routes = Object.keys(paths).filter((one) => paths[one][method] && patternOf(one).test(path));
  const [route] = routes.sort((a, b) => a.split("{").length - b.split("{").length);
  const answer = paths[route]?.[method].responses[response.status] ?? fail("no such route or status");
  if (type && !answer.content?.[type]) fail(`no ${type}`);
  if (type === "application/json")
    await validate("paths", route, method, "responses", String(response.status), "content", type, "schema");
}
