import { z } from "@hono/zod-openapi";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
import { newSetAsideSchema } from "../../durable/catalogue/set-aside/inputs.ts";
import { selection, text } from "../../durable/catalogue/sites/inputs.ts";
import { setAsideSchema } from "../../model/catalogue/set-aside.ts";
import { json } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { pathId, siteParams } from "./params.ts";
import { listOrCsv, pageOrCsv, SET_ASIDES, tableQuery } from "./tables.ts";

const filters = z.strictObject({ kind: text.optional(), ...tableQuery });
const LIST = listOrCsv("What is set aside, newest first", setAsideSchema);

export const SET_ASIDE_ROUTES = [
  route("GET /api/sites/set-aside", "What is set aside on many sites", {
    query: selection.extend(filters.shape),
    gives: LIST,
    handle: ({ env, query }) => pageOrCsv(SET_ASIDES, query, catalogue(env).listSetAsides),
  }),
  route("GET /api/sites/{id}/set-aside", "What is set aside on a site", {
    params: siteParams,
    query: filters,
    gives: LIST,
    handle: ({ env, params, query }) =>
      pageOrCsv(SET_ASIDES, { ...query, site: params.id }, catalogue(env).listSetAsides),
  }),
  route("POST /api/sites/{id}/set-aside", "Set aside a finding, a cause, or a rule under a path", {
    params: siteParams,
    takes: json("What, why, and until when", newSetAsideSchema),
    gives: json("What was set aside. The grades follow in a moment", setAsideSchema),
    status: 201,
    handle: ({ env, params, body }) => catalogue(env).setAside(params.id, body),
  }),
  route("DELETE /api/sites/{id}/set-aside/{aside}", "Bring back what was set aside", {
    params: siteParams.extend({ aside: pathId }),
    handle: ({ env, params }) => catalogue(env).bringBack(params.id, params.aside),
  }),
];
