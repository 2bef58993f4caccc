import {
  addressesOf,
  answersIn,
  atHostOf,
  ownPagesOf,
  pathKey,
} from "../../../worker/model/changes/old-addresses.ts";
import { planRedirects, type RedirectPlan } from "../../../worker/model/changes/redirect-plan.ts";
import { sidesOf } from "../../../worker/model/changes/sides.ts";
import type { GraphPages } from "../../../worker/model/graph/graph.ts";
import { groupBy } from "../../../worker/model/lists.ts";
import { withoutQuery } from "../../../worker/model/url/scope.ts";
import { ask } from "./ask.ts";
import type { Site } from "./site.ts";

/** Asks both sites for what their crawls left open, and plans the redirects. */
export async function planFor(old: Site, now: Site): Promise<RedirectPlan> {
  const sides = sidesOf(await withUnlinkedAliases(old), now.graph);
  const { graph } = sides.now;
  const known = answersIn(graph);
  const oldAddresses = ownPagesOf(sides.old.graph).flatMap(addressesOf);
  // An address without its query shows whether the query still counts, and a dead link may be a redirect to a gone page.
  const wanted = [
    ...[...oldAddresses, ...oldAddresses.map(withoutQuery)].map((url) => atHostOf(graph, url)),
    ...graph.nodes.filter(({ verdict }) => verdict === "broken").flatMap(addressesOf),
    ...redirectedUrlsOf(now),
  ];
  const open = [...new Set(wanted)].filter((url) => {
    const answer = known.get(pathKey(url));
    return answer?.verdict !== "ok" || !answer.page || answer.hops.length > 0;
  });
  return planRedirects(sides, { answers: await ask(now, open), declared: redirectedUrlsOf(old) });
}

/** The addresses that a folder's `_redirects` names one by one. */
function redirectedUrlsOf({ folder }: Site): string[] {
  if (!folder?.redirects) return [];
  const { origin } = new URL(folder.base);
  const rules = [...folder.redirects.rules.values()].flat();
  return rules.flatMap(([, { address, status }]) =>
    address && status >= 300 && status < 400 ? new URL(origin + address).href : [],
  );
}

/** Nothing links to the addresses of an earlier move, but they are still in use. */
async function withUnlinkedAliases(site: Site): Promise<GraphPages> {
  const byTarget = groupBy(await ask(site, redirectedUrlsOf(site)), ({ hops }) => hops.at(-1));
  const nodes = site.graph.nodes.map((node) => {
    const more = [node.url, ...node.aliases].flatMap((url) => byTarget.get(url) ?? []);
    return more.length > 0 ? { ...node, aliases: [...node.aliases, ...more.map(({ url }) => url)] } : node;
  });
  return { ...site.graph, nodes };
}
