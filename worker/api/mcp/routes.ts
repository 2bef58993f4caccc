import { z } from "@hono/zod-openapi";
import { Refusal } from "../../model/problem.ts";
import { json, PROBLEM, plain, problemResponse } from "../http/responses.ts";
import { type Call, route } from "../http/route.ts";

const message = z.looseObject({}, "Send one JSON-RPC message, not a batch");

const NOT_OFFERED = { access: "anyone", status: 405, gives: PROBLEM, handle: refuseMethod } as const;

export const MCP_ROUTES = [
  route("POST /mcp", "The Model Context Protocol, over Streamable HTTP. Only jobs need the token", {
    access: "anyone",
    startsCrawl: true,
    takes: json("A JSON-RPC message", message),
    gives: plain("Progress, and then the response", "text/event-stream"),
    async handle(call) {
      assertOwnOrigin(call.request);
      return (await import("./exchange.ts")).exchange(call);
    },
  }),
  route("GET /mcp", "Tells an MCP client that there is no stream to listen to", NOT_OFFERED),
  route("DELETE /mcp", "Tells an MCP client that there is no session to end", NOT_OFFERED),
];

/** The protocol asks for this, so that no web page can use a server that its visitor can reach. */
function assertOwnOrigin({ headers, url }: Request): void {
  const origin = headers.get("origin");
  if (origin && !(URL.canParse(origin) && new URL(origin).host === new URL(url).host))
    throw new Refusal(403, "Pages of another origin may not call /mcp.");
}

function refuseMethod({ setHeader }: Call): Response {
  setHeader("allow", "POST");
  return problemResponse(
    new Refusal(405, "/mcp answers only POST. Give its address to an MCP client.").problem,
  );
}
