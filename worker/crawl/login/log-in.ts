// No message here repeats a login address or a value, since any of them may hold a secret.

import { decodeHTML } from "entities/decode";
import { type ProblemCode, Refusal } from "../../model/problem.ts";
import { describeOutcome } from "../../model/store/verdict.ts";
import { domainOf } from "../../model/url/domain.ts";
import { parseUrl } from "../../model/url/parse-url.ts";
import { afterHost, hostOf } from "../../model/url/scope.ts";
import { FORM_WORDS } from "../../model/vocabulary/forms.ts";
import { saysLoginFailed } from "../../model/vocabulary/login.ts";
import { type LoginOptions, logsIn } from "../options/login-options.ts";
import { type Control, type Form, formsIn, passwordsIn, submissionOf } from "../parse/forms.ts";
import { getsCredentials } from "../visit/secrets.ts";
import type { Session } from "../visit/session.ts";
import { Trace } from "../visit/trace.ts";
import type { Trail } from "../visit/visit.ts";

const ACS_LOGIN = "/register/user-login.tcl";
/** ACS redirects a failed login to a page under /register, and a successful one away from there. */
const ACS_REFUSAL = /^\/register\/(?!user-login)/;
/** Words count only on a page shorter than this. A longer one is probably an article about logins. */
const SHORT_PAGE_CHARACTERS = 1500;

const LOGIN_ELSEWHERE = "For a login elsewhere, log in with a browser and give its cookie.";

interface Attempt {
  trail: Trail;
  trace: Trace;
}

/**
 * Logs in, if the session's options ask for that, and leaves the cookies in the session. Throws a
 * Refusal if it fails.
 */
export async function logIn(session: Session, start: string): Promise<void> {
  const { options } = session;
  assertComplete(options);
  if (!logsIn(options)) return;
  const attempt = options.loginForm
    ? await submitForm(session, addressOf(options.loginForm, start), start)
    : await request(session, { url: addressOf(options.loginUrl || acsPath(options), start) });
  const fault = faultOf(attempt, session, start);
  if (fault) throw new Refusal(403, `The login failed: ${fault}`, { code: codeFor(attempt.trail) });
}

/** A server that is down has said nothing of the credentials. */
function codeFor({ ending }: Trail): ProblemCode {
  const isBusy = ending.kind === "response" && (ending.status >= 500 || ending.status === 429);
  return isBusy || ending.kind === "failure" ? "site-failed" : "login";
}

/** For a login that is stored, and sent with nobody watching. Throws a Refusal unless it is whole, and at the start's origin. */
export function assertConfined(options: LoginOptions, start: string): void {
  assertComplete(options);
  const typed = options.loginForm || options.loginUrl;
  if (typed && !getsCredentials(start, addressOf(typed, start)))
    throw new Refusal(400, `The login page must be on ${new URL(start).origin}. ${LOGIN_ELSEWHERE}`);
}

function assertComplete(options: LoginOptions): void {
  const { loginUrl, loginForm, loginAcs, loginUser, loginPassword, loginField, loginCheck } = options;
  const ways = [loginUrl, loginForm, loginAcs].filter(Boolean).length;
  if (ways > 1) throw new Refusal(400, "Log in one way: by a URL, by a form or as ACS expects.");
  if (ways === 0 && (loginUser || loginPassword || loginCheck || loginField.length > 0))
    throw new Refusal(400, "Say how to log in: give a login form, a login URL, or the ACS login.");
  if (loginAcs && !loginUser) throw new Refusal(400, "The ACS login needs a login user, its email address.");
  if ((loginAcs || loginForm) && loginPassword === undefined)
    throw new Refusal(400, "The login needs a password. A command reads SITELUME_LOGIN_PASSWORD.");
}

function acsPath({ loginUser = "", loginPassword = "" }: LoginOptions): string {
  return `${ACS_LOGIN}?${new URLSearchParams({ email: loginUser, password_from_form: loginPassword })}`;
}

/** An address, or a path on the start's host, which may be typed without its first slash. */
function addressOf(typed: string, start: string): string {
  const { host, origin } = new URL(start);
  const text = typed.trim();
  const url = parseUrl(text.startsWith(`${host}/`) ? `//${text}` : text, origin);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Refusal(400, "The login address must be a path such as /login, or an http or https URL.");
  url.hash = url.username = url.password = "";
  return url.href;
}

async function request(
  session: Session,
  to: { url: string; form?: string },
  from?: string,
): Promise<Attempt> {
  const trace = new Trace(session.clock, from);
  const trail = await session.visit(to.url, {
    purpose: () => "page",
    stopAt: () => undefined,
    obeysRobots: () => false,
    form: to.form,
    wrap: trace.wrap,
  });
  if (trail.ending.kind === "halted") throw new Refusal(504, "The login was stopped before it ended.");
  return { trail, trace };
}

async function submitForm(session: Session, page: string, start: string): Promise<Attempt> {
  const shown = await request(session, { url: page });
  const unanswered = failureOf(shown.trail);
  if (unanswered)
    throw new Refusal(502, `The login page could not be fetched: ${unanswered}`, {
      code: codeFor(shown.trail),
    });
  const form = loginFormAmong(formsIn(shown.trace.text(), shown.trail.url));
  if (!form) {
    const advice = "If a script draws it, log in with a browser and pass its cookie.";
    throw new Refusal(502, `The login page has no form with one password field. ${advice}`, {
      code: "login",
    });
  }
  const isOurs = session.confinesLogin
    ? getsCredentials(start, form.action)
    : [page, start].map(domainOf).includes(domainOf(form.action));
  if (!isOurs || (page.startsWith("https:") && form.action.startsWith("http:"))) {
    const advice = session.confinesLogin
      ? LOGIN_ELSEWHERE
      : "If you trust that, give its login page as the login form.";
    throw new Refusal(
      403,
      `The login form would send the password to ${new URL(form.action).origin}. ${advice}`,
      { code: "login" },
    );
  }
  return request(session, submissionOf(form, fillLogin(form, session.options)), shown.trail.url);
}

function failureOf({ ending }: Trail): string | undefined {
  if (ending.kind === "skipped") return "its address is private.";
  if (ending.kind !== "failure" && (ending.kind !== "response" || ending.status < 400)) return undefined;
  const lacksTls = ending.kind === "failure" && ending.cause === "no-tls";
  return `${describeOutcome(ending)}.${lacksTls ? " Start the address with http:// if that is safe." : ""}`;
}

/** Why the login seems to have failed. Most sites answer 200 either way, so this goes by what the page shows. */
function faultOf(
  { trail, trace }: Attempt,
  { options, cookies }: Session,
  start: string,
): string | undefined {
  const html = trace.text();
  // A redirect to a 404 is no failure: some sites send a user who has logged in to a page that is gone.
  const isLetIn = trace.hops.length > 1 && trace.answer?.status === 404;
  const failure = isLetIn ? undefined : failureOf(trail);
  if (failure) return failure;
  if (options.loginCheck) {
    return html.includes(options.loginCheck) ? undefined : "the page after it lacks the text to check for.";
  }

  const isShort = (trail.page?.content.textLength ?? 0) < SHORT_PAGE_CHARACTERS;
  const advice = "Check the user and password. If they are right, give a login check.";
  if (loginFormAmong(formsIn(html, trail.url))) return `the site asks for a password again. ${advice}`;
  const saysNo = isShort && clausesIn(html).some(saysLoginFailed);
  if (saysNo || (options.loginAcs && ACS_REFUSAL.test(afterHost(trail.url))))
    return `the site turned it down. ${advice}`;
  const hasCookie = cookies.hasAnyFor(start) || options.cookie.length > 0;
  return hasCookie ? undefined : `it set no cookie for ${new URL(start).host}. ${advice}`;
}

/** Of a page, or of the JSON that some logins answer with. */
function clausesIn(body: string): string[] {
  const texts = body.split(/<script.*?(?:<\/script>|$)|<style.*?(?:<\/style>|$)|<[^<>]*>/is);
  return texts.flatMap((text) => decodeHTML(text).split(/[.,:;!?"]/));
}

/** A login form has exactly one password field. A form with two is for registering or for changing a password. */
function loginFormAmong(forms: Form[]): Form | undefined {
  const candidates = forms.filter((form) => passwordsIn(form).length === 1);
  const declares = (form: Form, purpose: string): boolean =>
    passwordsIn(form)[0]?.attributes.get("autocomplete")?.includes(purpose) ?? false;
  const mayLogIn = (form: Form): boolean =>
    !declares(form, "new-password") &&
    !FORM_WORDS.mentions(form.action.split("/").findLast(Boolean) ?? "", "signUp");
  return (
    candidates.find((form) => declares(form, "current-password")) ??
    candidates.find(mayLogIn) ??
    candidates[0]
  );
}

/** The user's values, by the names of the form's fields. */
function fillLogin(
  form: Form,
  { loginUser, loginPassword = "", loginField }: LoginOptions,
): Map<string, string> {
  const typed = new Map<string, string>();
  const [password] = passwordsIn(form);
  const user = userControlOf(form);
  if (password?.name) typed.set(password.name, loginPassword);
  if (user && loginUser !== undefined) typed.set(user.name, loginUser);
  for (const pair of loginField) {
    const equals = pair.indexOf("=");
    typed.set(pair.slice(0, equals), pair.slice(equals + 1));
  }
  if (user && !user.value && !typed.has(user.name))
    throw new Refusal(400, `The login form asks for "${user.name}". Give a login user.`, { code: "login" });
  return typed;
}

/** The field for the user name, among the text fields that come before the password. */
function userControlOf({ controls }: Form): Control | undefined {
  const passwordAt = controls.findIndex(({ type }) => type === "password");
  const texts = controls
    .slice(0, passwordAt)
    .filter(({ name, type }) => name && /^(text|email|tel)$/.test(type));
  return (
    texts.find(({ attributes }) => attributes.get("autocomplete")?.includes("username")) ??
    texts.findLast(
      ({ name, type }) =>
        type === "email" || FORM_WORDS.mentions(name, "user") || FORM_WORDS.mentions(name, "email"),
    ) ??
    texts.at(-1)
  );
}

/** Logs a crawl in again. All visits that find the session over share one login. */
export class LoginRenewal {
  /** How many logins have succeeded. An answer to a visit that began before the latest may be out of date. */
  count = 0;
  /** Why the latest login failed. It is not tried again, since a site may lock the account. */
  failure: string | undefined;

  readonly #session: Session;
  #underWay: Promise<boolean> | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** False if the crawl has no password for this URL's site, or it was turned down. */
  async renew(url: string): Promise<boolean> {
    const { origin, options } = this.#session;
    if (!origin || !logsIn(options) || hostOf(url) !== hostOf(origin) || this.failure) return false;
    this.#underWay ??= this.#logIn(`${origin}/`).finally(() => {
      this.#underWay = undefined;
    });
    return this.#underWay;
  }

  async #logIn(start: string): Promise<boolean> {
    try {
      await logIn(this.#session, start);
      this.count++;
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.problem.status === 403) this.failure = error.message;
      return false;
    }
  }
}
