import type { Problem } from "../../worker/model/problem.ts";
import { api, request, whenUnauthorized } from "./api.ts";
import { router } from "./router.svelte.ts";

const ROUTE = "/api/session";

/** Whether this browser holds the owner's cookie. */
class Session {
  known = $state(false);
  owner = $state(false);
  /** False when the server has no token, so that nobody can sign in. */
  open = $state(false);
  /** The sign-in dialog is showing, with the problem of the last try. */
  asking = $state(false);
  problem: Problem | undefined = $state.raw();

  constructor() {
    // The session may have expired, or have been ended in another tab.
    whenUnauthorized(() => (this.owner = false));
  }

  /** Trades a `#token=` in the address for the cookie, leaving no trace of it in the history. */
  async takeToken(): Promise<void> {
    const parts = router.fragment.split("&");
    const given = parts.find((part) => part.startsWith("token="));
    if (given === undefined) return;
    router.replace(router.withFragment(parts.filter((part) => part !== given).join("&")));
    // A token in base64 may hold a plus, which URLSearchParams would read as a space.
    await this.signIn(new URLSearchParams(given.replaceAll("+", "%2B")).get("token") ?? "");
  }

  async refresh(): Promise<void> {
    const { value } = await api<{ owner: boolean; open: boolean }>(ROUTE);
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
    return undefined;
  }

  ask(): void {
    this.problem = undefined;
    this.asking = true;
  }
}

export const session = new Session();
