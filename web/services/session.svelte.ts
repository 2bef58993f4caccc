import type { Shared } from "../../worker/model/catalogue/share.ts";
import type { Problem } from "../../worker/model/problem.ts";
import { api, isOutage, RETRY_MS, request, whenUnauthorized } from "./api.ts";
import { router } from "./router.svelte.ts";

const ROUTE = "/api/session";

const DEAD_LINK: Problem = {
  status: 401,
  title: "This link does not work",
  detail: "It has been revoked, or was not copied whole. Ask whoever sent it for a new one.",
};

interface SessionState {
  owner: boolean;
  open: boolean;
  share?: Shared | false;
}

/** Whether this browser holds the owner's cookie, or that of a read-only link. */
class Session {
  known = $state(false);
  owner = $state(false);
  /** False when the server has no token, so that nobody can sign in. */
  open = $state(false);
  /** The sign-in dialog is showing, with the problem of the last try. */
  asking = $state(false);
  problem: Problem | undefined = $state.raw();
  /** What its read-only link shows, and why the link that it has does not work. */
  share: Shared | undefined = $state.raw();
  linkProblem: Problem | undefined = $state.raw();

  /** Why the server could not be asked, while it is tried again. */
  outage: Problem | undefined = $state.raw();

  /** The tabs of a browser share its cookies, so each tells the others when it signs in or out. */
  readonly #tabs = new BroadcastChannel("sitelume.session");
  /** A token from the address, until the server has answered it. */
  #token: string | undefined;
  #refreshing = new AbortController();

  constructor() {
    this.#tabs.onmessage = ({ data }) => (data === "out" ? this.#forget() : this.refresh());
    // A tab that was asleep has heard nothing, and one that shows a whole graph makes no request by itself.
    document.addEventListener("visibilitychange", () => {
      if (this.owner && !document.hidden) void this.refresh();
    });
    // The session may have expired, or have been ended in another tab.
    whenUnauthorized(() => {
      this.owner = false;
      if (this.share) void this.refresh();
    });
  }

  async takeKeys(): Promise<void> {
    await this.#takeToken();
    await this.#takeShare();
  }

  /** Trades a `#share=` in the address for its cookie. A key that did not work stays there, to be tried again. */
  async #takeShare(): Promise<void> {
    const key = new URLSearchParams(router.fragment).get("share");
    if (key === null) return;
    const { value, problem } = await api<SessionState>(`${ROUTE}/share`, { json: { key } });
    this.linkProblem = problem?.code === "wrong-link" ? DEAD_LINK : problem;
    this.share = value?.share || undefined;
    if (value) router.replace(router.withFragment(""));
  }

  /** Trades a `#token=` in the address for the cookie, leaving no trace of it in the history. */
  async #takeToken(): Promise<void> {
    const parts = router.fragment.split("&");
    const given = parts.find((part) => part.startsWith("token="));
    if (given === undefined) return;
    router.replace(router.withFragment(parts.filter((part) => part !== given).join("&")));
    // A token in base64 may hold a plus, which URLSearchParams would read as a space.
    await this.#offer(new URLSearchParams(given.replaceAll("+", "%2B")).get("token") ?? "");
  }

  async #offer(token: string): Promise<void> {
    await this.signIn(token);
    this.#token = isOutage(this.problem) ? token : undefined;
    if (this.#token !== undefined) this.asking = false;
  }

  /** A request that fails says nothing of the session, so it changes nothing and is repeated. */
  async refresh(): Promise<void> {
    this.#refreshing.abort();
    this.#refreshing = new AbortController();
    const { signal } = this.#refreshing;
    if (this.#token !== undefined) await this.#offer(this.#token);
    const { value, problem } =
      this.#token === undefined ? await api<SessionState>(ROUTE, { signal }) : { problem: this.problem };
    if (signal.aborted) return;
    this.outage = problem;
    if (!value) {
      setTimeout(() => signal.aborted || this.refresh(), RETRY_MS);
      return;
    }
    if (!this.linkProblem) this.share = value.share || undefined;
    if (value.share === false) this.linkProblem = DEAD_LINK;
    this.owner = value.owner;
    this.open = value.open;
    this.known = true;
  }

  async signIn(token: string): Promise<void> {
    // The 401 for a wrong token says nothing about a session that there is already.
    const wasOwner = this.owner;
    this.problem = (await api(ROUTE, { json: { token: token.trim() } })).problem;
    this.asking = this.problem !== undefined;
    this.owner = wasOwner || this.problem === undefined;
    if (!this.problem) this.#tabs.postMessage("in");
  }

  /** Only the server can end a session, so it goes on if there is a problem. */
  async signOut(): Promise<Problem | undefined> {
    const { problem } = await request(ROUTE, { method: "DELETE" });
    if (problem) return { ...problem, title: "You are still signed in" };
    this.#forget();
    this.#tabs.postMessage("out");
    return undefined;
  }

  #forget(): void {
    this.owner = false;
    this.share = undefined;
    this.linkProblem = undefined;
    // This also drops any answer from before the session ended.
    void this.refresh();
  }

  ask(): void {
    this.problem = undefined;
    this.asking = true;
  }
}

export const session = new Session();
