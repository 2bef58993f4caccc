import { text } from "node:stream/consumers";
import { nodeTransport } from "../../cli/io/node-transport.ts";
import { FULL_LIMITS } from "../../worker/crawl/options/limits.ts";
import { parseOptions } from "../../worker/crawl/options/options.ts";
import { parseTarget } from "../../worker/crawl/options/target.ts";
import { walk } from "../../worker/crawl/walk/walk.ts";
import { WALK_OPTIONS } from "../../worker/crawl/walk/walk-options.ts";
import { logLine, timestampOf } from "../../worker/model/walk/hit.ts";
import { readLog } from "../../worker/model/walk/read/read-log.ts";
import { page, redirect } from "./site.ts";

/** Runs a seeded walk in this process. */
export async function samplesOf(url, options = {}) {
  const samples = [];
  const setup = {
    options: parseOptions(WALK_OPTIONS, { hits: 60, seed: 1, ...options }),
    limits: FULL_LIMITS,
    transport: nodeTransport(),
  };
  await walk(parseTarget(url), setup, (sample) => samples.push(sample));
  return samples;
}

export function samplesIn(log, reading) {
  const samples = [];
  readLog(log, (sample) => samples.push(sample), reading);
  return samples;
}

/** Whole hits, a second apart, from the fields that a test cares about. */
export const hits = (parts) =>
  parts.map((part, index) => ({
    seq: index + 1,
    path: "/",
    form: "",
    redirect: "",
    prevpath: "",
    result_cd: 200,
    result_msg: "OK",
    html_valid: 1,
    dur: 0.1,
    timestamp: timestampOf(Date.UTC(2026, 11, 25, 10) + index * 1000),
    ...part,
  }));

export const logOf = (parts) => hits(parts).map(logLine).join("");

export const PASSWORD = "s3cret &+/é pass";

/** Routes for a site with three ways in. Its pages answer 401 without a session, and a logout ends one. */
export function memberRoutes() {
  const sessions = new Set();
  const sessionOf = (request) => /session=(\d+)/.exec(request.headers.cookie ?? "")?.[1];
  let opened = 0;
  const letIn = (to) => {
    sessions.add(String(++opened));
    return redirect(to, 303, { "set-cookie": `session=${opened}; Path=/` });
  };
  const members = (reply) => (request) => (sessions.has(sessionOf(request)) ? reply : { status: 401 });
  const leave = (request) => {
    sessions.delete(sessionOf(request));
    return redirect("/login", 302);
  };
  const form = `<form action="/search"><input name="q"></form>
    <form method="POST"><input type="hidden" name="csrf" value="a&amp;b"><input name="tenant" value="main">
    <INPUT NAME="who" TYPE="EMAIL"><input type="password" name="pw"><button name="go" value="1">Go</button></form>`;

  return {
    "/": members(
      `${page("Home", "/a", "/b", "/logout", "/account?action=sign_out")}<a href="/bye">Sign out of Acme</a>`,
    ),
    "/a": members(page("A", "/", "/register/", "/moved", "/blog/logout-explained")),
    "/b": members(page("B", "/", `/share?password=${encodeURIComponent(PASSWORD)}`)),
    "/moved": redirect("/logout"),
    "/blog/logout-explained": members(page("Post")),
    "/register/": page("Register"),
    "/logout": leave,
    "/bye": leave,
    "/account?action=sign_out": leave,
    "/register/cookie-chain": redirect("/", 302, { "set-cookie": "second=1; Path=/" }),
    "/register/bad-password.tcl": { headers: { "set-cookie": "browser=1; Path=/" }, body: page("Sorry") },
    async "/login"(request) {
      if (request.method === "GET") return { headers: { "set-cookie": "csrf=1" }, body: form };
      const sent = new URLSearchParams(await text(request));
      const isWhole = sent.get("csrf") === "a&b" && sent.get("tenant") === "main" && sent.has("go");
      if (!isWhole || !request.headers.cookie?.includes("csrf=1") || !request.headers.origin)
        return { status: 403 };
      return sent.get("who") === "ann@site.test" && sent.get("pw") === PASSWORD ? letIn("/") : form;
    },
    "*"(request) {
      const { pathname, searchParams } = new URL(request.url, "http://site.test");
      if (pathname === "/enter")
        return searchParams.get("password") === PASSWORD ? letIn("/") : page("Hello");
      if (pathname === "/share") return page("Share");
      if (pathname !== "/register/user-login.tcl") return { status: 404 };
      const isRight =
        searchParams.get("email") === "ann@site.test" && searchParams.get("password_from_form") === PASSWORD;
      return isRight ? letIn("/register/cookie-chain") : redirect("/register/bad-password.tcl", 302);
    },
  };
}
