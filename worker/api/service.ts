import { z } from "@hono/zod-openapi";
import project from "../../package.json" with { type: "json" };
import { settingsOf } from "../durable/settings.ts";
import { sharedSchema } from "../model/catalogue/share.ts";
import { signIn, signOut } from "./http/auth.ts";
import { json } from "./http/responses.ts";
import { route } from "./http/route.ts";
import { closeShare, heldShare, openShare } from "./http/share-auth.ts";

const health = z.object({
  status: z.literal("ok"),
  version: z.string(),
  limits: z.object({ maxPages: z.int().describe("The ceiling of an instant crawl") }),
  render: z.enum(["owner", "everyone", "nobody"]).describe("Who may have scripts run"),
  demo: z.string().optional().describe("The address of the demo site, if one is served"),
});

const session = z.object({
  owner: z.boolean(),
  open: z.boolean().describe("False if the server has no token"),
  share: z
    .union([sharedSchema, z.literal(false)])
    .optional()
    .describe("What the browser's read-only link shows; false if it no longer works"),
});

function sessionOf(env: Env, owner: boolean): z.output<typeof session> {
  return { owner, open: settingsOf(env).SITELUME_TOKEN !== "" };
}

export const SERVICE_ROUTES = [
  route("GET /api/health", "Liveness and version", {
    access: "anyone",
    anyOrigin: true,
    gives: json("The server is up", health),
    handle({ env }) {
      const { SITELUME_MAX_PAGES: maxPages, SITELUME_RENDER: render, SITELUME_DEMO: demo } = settingsOf(env);
      return { status: "ok" as const, version: project.version, limits: { maxPages }, render, demo };
    },
  }),
  route("GET /api/session", "Whether the caller is the owner", {
    access: "anyone",
    gives: json("The session", session),
    async handle({ env, caller, request }) {
      const held = caller.isOwner ? undefined : await heldShare(env, request);
      return { ...sessionOf(env, caller.isOwner), share: held ? held.shows : held };
    },
  }),
  route("POST /api/session/share", "Exchange the key of a read-only link for a cookie", {
    access: "anyone",
    takes: json("The key", z.object({ key: z.string("must be text") })),
    gives: json("The session", session),
    async handle({ env, caller, body, request, setHeader }) {
      const [{ shows }, cookie] = await openShare(env, request, body.key);
      if (caller.isOwner) return sessionOf(env, true);
      setHeader("set-cookie", cookie);
      return { ...sessionOf(env, false), share: shows };
    },
  }),
  route("POST /api/session", "Exchange the token for a cookie", {
    access: "anyone",
    takes: json("The token", z.object({ token: z.string("must be text") })),
    gives: json("Signed in", session),
    async handle({ env, caller, body, request, setHeader }) {
      setHeader("set-cookie", await signIn(env, caller, request, body.token));
      return sessionOf(env, true);
    },
  }),
  route("DELETE /api/session", "End the session, and drop its cookie", {
    access: "anyone",
    gives: json("Signed out", session),
    async handle({ env, request, setHeader }) {
      setHeader("set-cookie", await signOut(env, request));
      const withoutShare = closeShare(request);
      if (withoutShare) setHeader("set-cookie", withoutShare);
      return sessionOf(env, false);
    },
  }),
];
