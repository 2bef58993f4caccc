import type { Shared } from "../../worker/model/catalogue/share.ts";
import type { Problem } from "../../worker/model/problem.ts";
import { api, request, whenUnauthorized } from "./api.ts";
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

  constructor() {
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
    await this.signIn(new URLSearchParams(given.replaceAll("+", "%2B")).get("token") ?? "");
  }

  async refresh(): Promise<void> {
    const { value } = await api<SessionState>(ROUTE);
    if (value && !this.linkProblem) this.share = value.share || undefined;
    if (value?.share === false) this.linkProblem = DEAD_LINK;
    this.owner = value?.owner ?? false;
    this.open = value?.open ?? true;
    this.known = true;
  }

  async signIn(token: string): Promise<void> {
    // The 401 for a wrong token says nothing about a session that there is already.
    const wasOwner = this.owner;
    this.problem = (await api(ROUTE, { json: { token: token.trim() } })).problem;
    this.asking = this.problem !== undefined;
    this.owner = wasOwner || this.problem === undefined;
  }

  /** Only the server can end a session, so it goes on if there is a problem. */
  async signOut(): Promise<Problem | undefined> {
    const { problem } = await request(ROUTE, { method: "DELETE" });
    if (problem) return { ...problem, title: "You are still signed in" };
    this.owner = false;
    this.share = undefined;
    this.linkProblem = undefined;
    return undefined;
  }

  ask(): void {
    this.problem = undefined;
    this.asking = true;
  }
}

export const session = new Session();
