import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import {
  CancelledNotificationSchema,
  isInitializeRequest,
  isJSONRPCRequest,
} from "@modelcontextprotocol/sdk/types.js";
import { mcpCalls } from "../../durable/mcp-calls.ts";
import { mcpServer } from "../../mcp/server.ts";
import type { Call } from "../http/route.ts";
import { WorkerBackend } from "./worker-backend.ts";

const SESSION_HEADER = "mcp-session-id";

/** Answers one message, with a server that lasts for this request alone. */
export async function exchange(call: Call): Promise<Response> {
  const { env, request, body, setHeader, waitUntil } = call;
  // Nothing is kept for a session. Its id only tells one client's request ids from another's.
  if (isInitializeRequest(body)) setHeader(SESSION_HEADER, crypto.randomUUID());
  const session = request.headers.get(SESSION_HEADER);
  const nameOf = (id: unknown): string => JSON.stringify([session, id]);
  const cancelled = CancelledNotificationSchema.safeParse(body).data;
  if (session && cancelled) await mcpCalls(env).end(nameOf(cancelled.params.requestId), true);

  const server = mcpServer(new WorkerBackend(call));
  const transport = new WebStandardStreamableHTTPServerTransport();
  await server.connect(transport);
  // Closing the server aborts the tool that is running, and ends the response.
  request.signal.addEventListener("abort", () => server.close());
  const response = await transport.handleRequest(request, { parsedBody: body });
  const isToolCall = isJSONRPCRequest(body) && body.method === "tools/call";
  if (!session || !isToolCall || !response.ok || !response.body) return response;

  const calls = mcpCalls(env);
  const name = nameOf(body.id);
  waitUntil(calls.watch(name).then((isCancelled) => (isCancelled ? server.close() : undefined)));
  const { readable, writable } = new TransformStream();
  const sent = response.body.pipeTo(writable).catch(() => server.close());
  waitUntil(sent.then(() => calls.end(name, false)));
  return new Response(readable, response);
}
