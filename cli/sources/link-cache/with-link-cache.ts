// A source whose outside links are answered from a link cache, which then learns what the others gave.

import { witnessPolicy } from "../../../worker/crawl/outage/ask-again.ts";
import { outlastOutages } from "../../../worker/crawl/sources/outlast-outages.ts";
import type { Purpose } from "../../../worker/crawl/visit/pipeline.ts";
import { hasCredentials } from "../../../worker/crawl/visit/secrets.ts";
import { Session, type Setup } from "../../../worker/crawl/visit/session.ts";
import { replayed, type Trail, type Visit, type VisitPolicy } from "../../../worker/crawl/visit/visit.ts";
import { proofOf } from "../../../worker/model/link-state.ts";
import { nameFirst } from "../../../worker/model/reports/check/notes.ts";
import { type Ending, endingOf, type Store } from "../../../worker/model/store/crawl-data.ts";
import { linkedFragments, showsAnchors, UNLINKED } from "../../../worker/model/store/crawl-index.ts";
import type { Entry } from "../../../worker/model/store/entry.ts";
import { verdictOf } from "../../../worker/model/store/verdict.ts";
import { counted } from "../../../worker/model/text.ts";
import { isMissing } from "../../../worker/model/url/anchors.ts";
import { hostOf, isOnSite, isUnderPrefix } from "../../../worker/model/url/scope.ts";
import { saysNotFound } from "../../../worker/model/vocabulary/not-found.ts";
import { atOnce } from "../../../worker/model/work.ts";
import type { CommandSource } from "../command-source.ts";
import { answerOf } from "./answers.ts";
import type { LinkCache } from "./link-cache.ts";

const WITNESSES = 3;
/** One host that gives no answer is likelier to be down than the network is. */
const LEAST_SILENT_HOSTS = 2;
const NO_ANCHORS: ReadonlySet<string> = new Set();
const NO_NETWORK =
  "No outside host answered, so the network may be down. Today does not count against any link.";

/** With `strict`, a link that could not be verified is failing too. */
export function withLinkCache(source: CommandSource, cache: LinkCache, strict = false): CommandSource {
  let links: OutsideLinks | undefined;
  const notes = notesOnDamage(cache);
  return {
    ...source,
    get notes() {
      return [...(source.notes ?? []), ...notes];
    },
    prepare: (setup) => ({
      ...source.prepare(setup),
      aroundVisit: (visit) => (url, policy) => (links ? links.visit(visit, url, policy) : visit(url, policy)),
    }),
    async *crawl(store, session, setup) {
      const outside = new OutsideLinks(store, setup, cache, source.home);
      links = outside;
      // The crawl has not ended until the cache has had its say.
      for await (const event of (source.crawl ?? outlastOutages)(store, session, setup))
        if (event.type !== "end") yield event;
      links = undefined;

      const { end } = store;
      // The crawl's own session may have ended in an outage that is over.
      const later = new Session({ ...setup, cookies: session.cookies });
      const hasNetwork = await outside.learn(later, strict).finally(() => later.interrupt("cancelled"));
      if (!hasNetwork && end?.stop !== "cancelled") notes.push(NO_NETWORK);
      await cache.save();
      if (!end) return;
      store.finish(end);
      yield { type: "end", ...end };
    },
  };
}

function notesOnDamage({ file, damaged }: LinkCache): string[] {
  const lines = damaged.map((line) => `line ${line}`);
  return lines.length > 0
    ? [`${counted(lines.length, "damaged line")} of ${file} skipped. ${nameFirst(lines)}`]
    : [];
}

/** An outside URL that is linked to, with those of its links' fragments that need an anchor. */
interface OutsideLink {
  entry: Entry;
  fragments: string[];
}

function spellingsOf({ entry: { url }, fragments }: OutsideLink): string[] {
  return [url, ...fragments.map((fragment) => `${url}#${fragment}`)];
}

class OutsideLinks {
  readonly #store: Store;
  readonly #setup: Setup;
  readonly #cache: LinkCache;
  readonly #home: CommandSource["home"];
  /** The URLs that the cache answered, and those of the pages that it gave. */
  readonly #recalled: string[] = [];
  readonly #recalledPages = new Set<string>();
  /** The hosts that were asked and gave no answer, and whether any other gave one. */
  readonly #silent = new Set<string>();
  #wasAnswered = false;

  constructor(store: Store, setup: Setup, cache: LinkCache, home: CommandSource["home"]) {
    this.#store = store;
    this.#setup = setup;
    this.#cache = cache;
    this.#home = home;
  }

  async visit(visit: Visit, url: string, policy: VisitPolicy): Promise<Trail> {
    if (!this.#isOutside(url) || policy.purpose(url) === "sitemap") return visit(url, policy);
    const trail = this.#recall(url);
    if (trail) {
      this.#recalled.push(url);
      if (trail.page) this.#recalledPages.add(trail.url);
      return replayed(trail, policy);
    }
    // A page is read for its title, by which it is known again.
    const purpose = (at: string): Purpose =>
      policy.purpose(at) === "resource" ? "anchors" : policy.purpose(at);
    return this.#heard(url, await visit(url, { ...policy, purpose }));
  }

  /** Gives the cache what the crawl saw. Returns whether there seems to have been a network. */
  async learn(session: Session, strict: boolean): Promise<boolean> {
    const fragments = atOnce(linkedFragments(this.#store));
    const links = [...this.#store.entries()]
      .filter(({ url, kind }) => !UNLINKED.has(kind) && this.#isOutside(url))
      .map((entry) => ({
        entry,
        fragments: [...(fragments.get(entry.id) ?? [])].filter((fragment) => isMissing(NO_ANCHORS, fragment)),
      }));
    const { start, end } = this.#store;
    const isWhole = start?.scope && !start.scope.only && end?.stop === "complete";
    await this.#askForAnchors(session, links);
    const hasNetwork = await this.#hasNetwork(session);
    for (const link of links) this.#learnOf(link, hasNetwork, strict);
    if (isWhole && hasNetwork && this.#setup.options.verify === "all")
      this.#cache.dropAllBut(links.flatMap(spellingsOf));
    return hasNetwork;
  }

  /** What is the user's to mend is asked each time, and so is what gets the user's credentials. */
  #isOutside(url: string): boolean {
    const { scope = null, folder } = this.#store.start ?? {};
    const { origin, options } = this.#setup;
    const isOwn = folder ? isUnderPrefix(scope, url) : isOnSite(scope ?? this.#home ?? null, url);
    const getsCredentials = url.startsWith(`${origin}/`) && hasCredentials(options);
    return hostOf(url) !== "" && !isOwn && !getsCredentials;
  }

  #recall(url: string): Trail | undefined {
    const trail = this.#cache.recall(url);
    if (trail?.ending.kind !== "response") return undefined;
    const { accept, rules } = this.#setup.options;
    // Some rules go by what a stylesheet hides.
    if (verdictOf(trail.ending, accept) !== "ok" || (rules && trail.ending.type === "text/css"))
      return undefined;
    // An old redirect must not answer for a link that is due to be asked.
    const mayAnswerFor = (hop: string): boolean =>
      this.#isOutside(hop) && (!this.#store.find(hop)?.lane || this.#cache.recall(hop) !== undefined);
    return trail.redirects.every(({ redirect }) => mayAnswerFor(redirect.to)) ? trail : undefined;
  }

  #heard(url: string, trail: Trail): Trail {
    const { ending, redirects } = trail;
    if (redirects.length > 0 || ("status" in ending && ending.status !== undefined)) this.#wasAnswered = true;
    else if (ending.kind === "failure") this.#silent.add(hostOf(url));
    return trail;
  }

  async #ask(session: Session, url: string): Promise<Trail> {
    const policy = witnessPolicy(this.#store.start?.scope ?? null, session);
    return this.#heard(url, await session.visit(url, policy));
  }

  /** A page from the cache has only the anchors that were linked to before. For any other, it is read after all. */
  async #askForAnchors(session: Session, links: OutsideLink[]): Promise<void> {
    const store = this.#store;
    const due = new Map<Entry, string>();
    for (const { entry, fragments } of links) {
      const ending = endingOf(store, entry);
      const { id, url } = ending.last;
      const anchors = fragments.length > 0 && this.#recalledPages.has(url) && this.#anchorsAt(ending);
      if (!anchors) continue;
      // Several links may lead to one page, which has the anchors of only the first so far.
      for (const anchor of this.#cache.recall(entry.url)?.page?.content.anchors ?? []) anchors.add(anchor);
      const content = { ...store.content(id), anchors: [...anchors] };
      store.apply({ entries: [], reading: { id, content, links: [] } });
      if (fragments.some((fragment) => isMissing(anchors, fragment))) due.set(ending.last, entry.url);
    }
    const askings = Array.from(due, async ([last, url]) => {
      const { ending, page } = await this.#ask(session, url);
      const outcome = ending.kind === "response" || ending.kind === "failure" ? ending : last.outcome;
      const reading = { id: last.id, content: page?.content ?? {}, links: [] };
      store.apply({ entries: [{ ...last, outcome }], reading });
    });
    await Promise.all(askings);
  }

  #anchorsAt({ last, outcome, redirects }: Ending): Set<string> | undefined {
    const content = this.#store.content(last.id);
    const keepsFragment = redirects.every(({ fragment }) => fragment === undefined);
    return keepsFragment && showsAnchors(outcome, content) ? new Set(content?.anchors) : undefined;
  }

  /** On most days only failing links are asked. If none is answered, some that worked tell whether anything would be. */
  async #hasNetwork(session: Session): Promise<boolean> {
    if (this.#wasAnswered || this.#silent.size === 0) return true;
    const byHost = new Map(this.#recalled.map((url) => [hostOf(url), url]));
    const witnesses = [...byHost].filter(([host]) => !this.#silent.has(host)).slice(0, WITNESSES);
    await Promise.all(witnesses.map(([, url]) => this.#ask(session, url)));
    return this.#wasAnswered || (this.#silent.size < LEAST_SILENT_HOSTS && !session.interruption);
  }

  #learnOf({ entry, fragments }: OutsideLink, hasNetwork: boolean, strict: boolean): void {
    const [store, cache, { url }] = [this.#store, this.#cache, entry];
    const ending = endingOf(store, entry);
    if (!ending.redirects.every(({ to }) => this.#isOutside(store.entry(to).url))) return;
    const { title, heading, notFound } = store.content(ending.last.id) ?? {};
    const verdict = strict && ending.verdict === "unverified" ? "broken" : ending.verdict;
    const ok = proofOf(verdict, [title, heading, notFound].some(saysNotFound));
    if (ok === false) cache.sawFailing(url, hasNetwork);
    const answer = ok && answerOf(store, url, ending);
    if (!answer) return;

    const formerTitle = cache.sawWorking(url, answer);
    if (formerTitle) {
      const content = { ...store.content(entry.id), formerTitle };
      store.apply({ entries: [], reading: { id: entry.id, content, links: [] } });
    }
    const anchors = this.#anchorsAt(ending);
    if (!anchors) return;
    for (const fragment of fragments) {
      if (isMissing(anchors, fragment)) cache.sawFailing(`${url}#${fragment}`, hasNetwork);
      else cache.sawWorking(`${url}#${fragment}`);
    }
  }
}
