import { type Entry, isAsset, LIST, type Link } from "../../store/entry.ts";
import { type CrawledUrl, diminishing, type Fault, type RuleContext, type RuleSpec } from "../rule.ts";

const embedsOverTls = (link: Link, source: Entry): boolean =>
  isAsset(link.kind) && source.url.startsWith("https:");

export const mixedContent: RuleSpec = {
  id: "mixed-content",
  label: "Resource loaded over http",
  title: "Resources loaded over http by https pages",
  advice: "Load the resource from an https address.",
  plural: "insecure resources",
  points: 15,
  harm: diminishing,
  inLinks: embedsOverTls,
  find({ learn }) {
    let hasSecurePage = false;
    learn(({ entry }) => {
      hasSecurePage ||= entry.node !== null && entry.url.startsWith("https:");
    });
    return ({ entry }) => {
      if (!hasSecurePage || !isAsset(entry.kind) || !entry.url.startsWith("http:")) return undefined;
      const message = "An https page loads this over http, which browsers block or upgrade";
      return { entry, message };
    };
  },
};

/** A link that is redirected to https for good is only a `moved` hint. */
export const insecureLink: RuleSpec = {
  id: "insecure-link",
  label: "Link to the site over http",
  title: "Links to the site over http",
  advice: "Link to the https address, and make the server redirect http to it.",
  plural: "links to the site over http",
  inLinks: (_, source) => source.url.startsWith("https:"),
  find:
    () =>
    ({ entry, last, redirects }) => {
      const isMirror = entry.url.startsWith("http:") && redirects.at(-1)?.via === "mirror";
      const message = "The page is served over http too, and this link keeps its visitors there";
      return isMirror && last.url.startsWith("https:") && { entry, message, fix: last.url };
    },
};

/** Reports a fall back to http, which happens only for an address that was typed without a scheme. */
export const noTls: RuleSpec = {
  id: "no-tls",
  label: "Site without https",
  title: "Sites without https",
  advice: "Serve the site over https.",
  plural: "hosts without TLS",
  find: (crawl) => (crawl.start.scope ? atTheStart(crawl) : inAList(crawl)),
};

function atTheStart({ start }: RuleContext): (url: CrawledUrl) => Fault | false | undefined {
  const message = "The host does not speak TLS, so it was crawled over http";
  return ({ entry }) => start.noTls && entry.id === 0 && { entry, message, places: [] };
}

/** One fault for each host. Where https was guessed and failed, the list still holds that URL, as a `hop`. */
function inAList({ data }: RuleContext): (url: CrawledUrl) => Fault | undefined {
  const hosts = new Set<string>();
  return ({ entry: guess }) => {
    if (guess.kind !== "hop" || guess.parent !== LIST) return undefined;
    const { href, host } = new URL(guess.url.replace("https:", "http:"));
    const entry = data.find(href);
    if (!entry || entry.outcome.kind === "failure" || hosts.has(host)) return undefined;
    hosts.add(host);
    return { entry, message: "The host does not speak TLS, so it was checked over http" };
  };
}
