import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { page, redirect, serveSite } from "./site.ts";
import { LOGIN } from "./stand-ins.ts";

/** Every secret of the site begins with this, so one search finds any of them. */
export const MARK = "Zq7SECRET";
export const USER = `${MARK}-user`;
export const PASSWORD = `${MARK}-password`;
export const SESSION = `session=${MARK}-of-a-browser`;
export const KEY = `${MARK}-for-programs`;

/** Each way into the site, as options. */
export const LOGINS = {
  "a form": { loginForm: "/login", loginUser: USER, loginPassword: PASSWORD },
  "basic authentication": { auth: `${USER}:${PASSWORD}` },
  "a cookie": { cookie: [SESSION] },
  "a header": { header: [`X-Api-Key: ${KEY}`] },
};

/** What a site may give a stranger in place of a member's page. */
export const SHUT = {
  "a redirect to the login page": ({ url }) => redirect(`/login?next=${url}`, 302),
  "a 401": () => ({ status: 401 }),
  "a 404": () => ({ status: 404 }),
  "a notice without a form": () => "<title>会員限定</title><p>このページは会員限定です。",
};

const TOPICS = ["Minutes", "Budget", "Rota", "Recipes"];
const PRIVATE = TOPICS.map((topic) => `/members/${topic.toLowerCase()}`);
/** The start, and the pages that only members see. */
export const MEMBERS_PAGES = 1 + PRIVATE.length;

/**
 * A club's site, with a dead link and links that act on a member's page. With `isPublic`, a stranger
 * gets a start page too, which links to no member's page. `lock` makes every secret wrong, until `unlock`.
 */
export async function serveMembers({ shut = SHUT["a redirect to the login page"], isPublic = false } = {}) {
  let isLocked = false;
  const acts = '<a href="/bye">Log out</a> <a href="/members/posts/7/delete">Delete</a>';
  const pages = {
    "/": page("Club", ...PRIVATE) + acts,
    ...Object.fromEntries(TOPICS.map((topic, at) => [PRIVATE[at], page(topic)])),
    "/members/rota": page("Rota", "/members/dead"),
  };
  const isMember = ({ cookie = "", authorization, "x-api-key": key }) =>
    !isLocked &&
    (cookie.includes(`session=${MARK}`) ||
      key === KEY ||
      authorization === `Basic ${btoa(`${USER}:${PASSWORD}`)}`);

  async function logIn(request) {
    const form = new URLSearchParams(await text(request));
    const isRight = !isLocked && form.get("user") === USER && form.get("pw") === PASSWORD;
    return isRight ? redirect("/", 303, { "set-cookie": `session=${MARK}-of-a-form` }) : LOGIN;
  }
  const site = await serveSite({
    "/robots.txt": { status: 404 },
    "*": (request) => {
      if (request.url.startsWith("/login")) return logIn(request);
      if (isMember(request.headers)) return pages[request.url] ?? { status: 404 };
      return isPublic && request.url === "/" ? page("Club") : shut(request);
    },
  });
  return {
    ...site,
    pages,
    lock() {
      isLocked = true;
    },
    unlock() {
      isLocked = false;
    },
    passwordsSent: () => site.requests.filter(({ method }) => method === "POST").length,
    acted: () => site.count("/bye") + site.count("/members/posts/7/delete"),
  };
}

export const filesHolding = (folder: string, secret: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => {
    const path = join(folder, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).includes(secret);
  });
