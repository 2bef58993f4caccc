import type { SharedConnections } from "../../crawl/http/pace/connections.ts";
import type { Transport } from "../../crawl/http/transport.ts";
import { logIn } from "../../crawl/login/log-in.ts";
import { FULL_LIMITS } from "../../crawl/options/limits.ts";
import { assertLoggedIn } from "../../crawl/outage/private-pages.ts";
import { Session } from "../../crawl/visit/session.ts";
import { proofOf } from "../../model/link-state.ts";
import { Refusal } from "../../model/problem.ts";
import { describeEnding, verdictOf } from "../../model/store/verdict.ts";
import type { Settings } from "../settings.ts";
import { isStandIn, recheckPolicy, whyNotRechecked } from "./findings/recheck-policy.ts";
import type { DueLink, RecheckBatch, RecheckResult } from "./findings/rechecks.ts";
import { withLogin } from "./logins/logins.ts";
import type { CatalogueClient } from "./operations.ts";

/** Short of an alarm's 15 minutes. What is not answered by then stays due. */
const ROUND_MS = 600_000;
const GENTLE_CONCURRENCY = 4;

interface Context {
  catalogue: CatalogueClient;
  transport: Transport;
  shared: SharedConnections;
  settings: Settings;
}

type Answer = Omit<RecheckResult, "siteOptions" | "loggedInAs">;

/** Asks for a batch of links again. If their site's login does not work, that is recorded, and they have no results. */
export async function recheck(batch: RecheckBatch, context: Context): Promise<RecheckResult[]> {
  const { siteOptions, links, login } = batch;
  const answers = await askAll(batch, context).catch(async (error) => {
    if (!login || !(error instanceof Refusal)) throw error;
    if (error.problem.code !== "login") return links.map(unanswered);
    await context.catalogue.holdRechecks(login.site, login.secret?.name, error.message);
    return [];
  });
  return answers.map((answer) => ({ ...answer, siteOptions, loggedInAs: login?.site }));
}

/** A failed request is not retried here, since the link is going to be rechecked many more times anyway. */
async function askAll(batch: RecheckBatch, { transport, shared, settings }: Context): Promise<Answer[]> {
  const { links, login } = batch;
  const options = login ? await withLogin(batch.options, login, settings) : batch.options;
  const concurrency = Math.min(options.concurrency, GENTLE_CONCURRENCY);
  const session = new Session({
    options: { ...options, retries: 0, concurrency, rules: [] },
    limits: { ...FULL_LIMITS, deadlineMs: ROUND_MS },
    origin: login && new URL(login.url).origin,
    confinesLogin: true,
    transport,
    shared,
  });
  try {
    if (login) await logIn(session, login.url);
    const answers = (await Promise.all(links.map((link) => ask(session, link)))).flat();
    const hasLasted = !login || (await assertLoggedIn(session, links[0]?.scope ?? null, login.privatePages));
    return hasLasted ? answers : links.map(unanswered);
  } finally {
    session.interrupt("cancelled");
  }
}

async function ask(session: Session, link: DueLink): Promise<Answer[]> {
  const { url, scope } = link;
  const { options } = session;
  const policy = recheckPolicy(link, options);
  const stop = whyNotRechecked(link, options);
  const trail = stop ? { ending: stop, redirects: [], url } : await session.visit(url, policy);
  const { ending, redirects, url: last } = trail;
  if (ending.kind === "halted" || ending.kind === "known") return [];
  const verdict = verdictOf(ending, options.accept);
  const ok = proofOf(verdict, verdict === "ok" && (await isStandIn(session, url, trail, policy)));
  const hops = [...redirects.map((hop) => hop.url), last];
  return [{ url, scope, hops, ok, message: describeEnding(ending, url, last) }];
}

/** A site that is down, or a session that ended meanwhile, proves nothing about a link. */
function unanswered({ url, scope }: DueLink): Answer {
  return { url, scope, hops: [url], ok: null, message: "" };
}
