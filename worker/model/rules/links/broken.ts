// Links that lead to nothing, or to no answer that says so.

import { fingerprint } from "../../fingerprint.ts";
import { NONE } from "../../store/crawl-index.ts";
import type { Entry, Id, Link } from "../../store/entry.ts";
import { isRepositoryMarkdown } from "../../store/page-types.ts";
import { namesErrorPage } from "../../store/pages/roles.ts";
import { describeEnding, statusOf, verdictOf } from "../../store/verdict.ts";
import { decodeFragment } from "../../url/anchors.ts";
import { parseUrl } from "../../url/parse-url.ts";
import { whyUnfollowable } from "../../url/unfollowable.ts";
import {
  type CrawledUrl,
  diminishing,
  type Fault,
  type RuleContext,
  type RuleSpec,
  wholePage,
} from "../rule.ts";

/** A path segment that can only have been meant as a host name, which `System.IO` is not, and what follows it. */
const HOST_AS_PATH =
  /^https?:\/\/.*?\/((?:(?:www|WWW)(?:\.[a-zA-Z\d-]+){2,}|(?:[a-zA-Z\d-]+\.)+(?:com|org|net|edu|gov|io))(?:[/?].*)?)$/;
const MAILBOX_AS_PATH = /\/([\w.+-]+@(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|io))$/i;

export const broken: RuleSpec = {
  id: "broken",
  severity: "error",
  label: "Broken link",
  title: "Broken links and resources",
  advice: "Correct or remove the link, or redirect the old address to its successor.",
  plural: "broken URLs",
  points: 70,
  harm: diminishing,
  inLinks: true,
  leadsNowhere: true,
  find(crawl) {
    const inOtherCase = otherCaseFinder(crawl);
    return (url) => {
      const { entry, verdict } = url;
      if (verdict !== "broken") return undefined;
      if (isErrorPageItself(crawl, url)) return { entry, severity: "info", message: OWN_ADDRESS };
      const fix = inOtherCase(entry) ?? crawl.files?.inOtherCase(entry.url) ?? withScheme(crawl, entry);
      // A file that only redirects may have no link to it, and is itself the place to mend.
      const isUnlinkedFile =
        entry.kind === "listed" && entry.parent === null && entry.outcome.kind === "redirect";
      return {
        ...failureAt(url),
        fix,
        ...whyUnfollowable(entry.url),
        ...(isUnlinkedFile && { places: wholePage(entry) }),
      };
    };
  },
};

const OWN_ADDRESS = "The error page names an address of its own, which answers 404 as it should";

/** A generator gives its error page a canonical link and a language switcher, as it does any other page. */
function isErrorPageItself({ roles, nodeOf }: RuleContext, { entry, status }: CrawledUrl): boolean {
  const firstHolder = nodeOf[entry.parent ?? NONE] ?? NONE;
  return status === 404 && roles[firstHolder] === "service" && namesErrorPage(entry.url);
}

/** Finds, for a 404, a working URL that differs from it in letter case alone. */
function otherCaseFinder({ data, learn }: RuleContext): (entry: Entry) => string | undefined {
  const withCapitals = new Map<number, Id>();
  learn(({ entry: { id, url, outcome } }) => {
    if (/[A-Z]/.test(url) && verdictOf(outcome) === "ok")
      withCapitals.set(fingerprint(url.toLowerCase()), id);
  });
  return ({ url, outcome }) => {
    if (statusOf(outcome) !== 404) return undefined;
    const id = withCapitals.get(fingerprint(url.toLowerCase()));
    const twin = id === undefined ? data.find(url.toLowerCase()) : data.entry(id);
    const isTwin = twin?.url.toLowerCase() === url.toLowerCase() && verdictOf(twin.outcome) === "ok";
    return isTwin ? twin.url : undefined;
  };
}

/** `href="www.shop.test"` and `href="help@shop.test"` resolve to names in the linking page's own folder. */
function withScheme({ data, files }: RuleContext, { url, parent }: Entry): string | undefined {
  const mailbox = MAILBOX_AS_PATH.exec(url)?.[1];
  const meant = mailbox ?? HOST_AS_PATH.exec(url)?.[1];
  if (!meant || parent === null || parseUrl(meant, data.entry(parent).url)?.href !== url) return undefined;
  // A folder may be named after a host, as `socket.io` is.
  if (files?.fileOf(url.slice(0, -meant.length) + meant.split("/", 1)[0])) return undefined;
  return mailbox ? `mailto:${meant}` : `https://${meant}`;
}

const isMetadata = ({ kind }: Link): boolean => kind === "other";

export const brokenMetadata: RuleSpec = {
  id: "broken-metadata",
  label: "Broken link element",
  title: "Broken link elements, which visitors do not see",
  advice: "Correct or remove the element that names this feed, manifest, sharing image, author or neighbour.",
  plural: "broken link elements",
  partOf: "broken",
  points: 10,
  harm: diminishing,
  inLinks: isMetadata,
  leadsNowhere: true,
  find: (crawl) => (url) => url.verdict === "broken" && !isErrorPageItself(crawl, url) && failureAt(url),
};

export const missingAnchor: RuleSpec = {
  id: "missing-anchor",
  severity: "error",
  label: "Missing anchor",
  title: "Links to anchors that do not exist",
  advice: "Correct the part after the #, or give the target element that id.",
  plural: "missing anchors",
  points: 20,
  harm: diminishing,
  inLinks: true,
  leadsNowhere: true,
  find:
    ({ data, fragments }) =>
    (url) => {
      const missing = fragments.missing.get(url.entry.id);
      return missing && faultsOf(url, missing, data.content(url.last.id)?.anchors ?? []);
    },
};

function faultsOf({ entry, outcome }: CrawledUrl, missing: string[], anchors: string[]): Fault[] {
  const byLowerCase = new Map(anchors.map((anchor) => [anchor.toLowerCase(), anchor]));
  return missing.map((fragment) => {
    const name = decodeFragment(fragment);
    const meant = byLowerCase.get(name.toLowerCase());
    const message = `The page has no anchor named "${name.replace(/\p{Cc}/gu, encodeURIComponent)}"`;
    const fault = { entry, fragment, message, fix: meant && `${entry.url}#${meant}` };
    return meant && isRepositoryMarkdown(outcome)
      ? {
          ...fault,
          severity: "warning",
          message: `${message}. GitHub forgives the letter case, and other hosts may not`,
        }
      : fault;
  });
}

export const unverified: RuleSpec = {
  id: "unverified",
  label: "Link that could not be verified",
  title: "Links that could not be verified",
  advice: "The server would not say whether this works. Open it in a browser to be sure.",
  plural: "unverified URLs",
  inLinks: true,
  find: () => (url) => url.verdict === "unverified" && failureAt(url),
};

/** The fault of a URL that did not answer as it should. */
function failureAt({ entry, last, outcome }: CrawledUrl): Fault {
  return { entry, message: describeEnding(outcome, entry.url, last.url) };
}
