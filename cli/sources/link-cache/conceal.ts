// A cache is committed or uploaded, and any name may be given to a token. So no query is written at all.

import { createHash } from "node:crypto";
import { percentDecoded } from "../../../worker/model/url/parse-url.ts";
import { withCapitalEscapes } from "../../../worker/model/url/url-key.ts";

/** A query, or a path's parameters such as `;jsessionid=`. */
const PARAMETERS = /[?;]/;
const SHORTEST_TOKEN = 20;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
/** Words, even in camel case, turn to a capital or a digit less often than this share of their letters does. */
const RANDOM_TURNS = 0.2;
const TURN = /[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])/g;
const MARK = "?hidden=";
const HASH_LENGTH = 16;
/** A shorter part of an address is in many a title by chance. */
const TELLING_PART = /[\p{L}\d]{4,}/gu;

/** A UUID, a long run of letters and digits, or base64, which dashes may cut into short runs. */
function mayHoldToken(segment: string): boolean {
  const longRuns = (run: RegExp): string[] =>
    (segment.match(run) ?? []).filter(({ length }) => length >= SHORTEST_TOKEN);
  const isRandom = (run: string): boolean => (run.match(TURN)?.length ?? 0) >= run.length * RANDOM_TURNS;
  return (
    UUID.test(segment) ||
    longRuns(/[a-z\d]+/gi).some((run) => /\d/.test(run)) ||
    longRuns(/[\w-]+/g).some(isRandom)
  );
}

function split(url: string): [open: string, secret: string] {
  const pathAt = url.indexOf("/", "https://".length);
  const [path = ""] = url.slice(pathAt).split(PARAMETERS, 1);
  const token = [...path.matchAll(/[^/]+/g)].find(([segment]) => mayHoldToken(segment));
  const at = pathAt + (token?.index ?? path.length);
  return [url.slice(0, at), url.slice(at)];
}

/** The address with a hash in the place of all that may be secret. One that is concealed already stays as it is. */
export function concealed(url: string): string {
  const [open, secret] = split(withCapitalEscapes(url));
  if (secret === "" || isConcealed(url)) return open + secret;
  return open + MARK + createHash("sha256").update(secret).digest("hex").slice(0, HASH_LENGTH);
}

export function isConcealed(url: string): boolean {
  return split(url)[1].startsWith(MARK) && url.endsWith(MARK, url.length - HASH_LENGTH);
}

/** A redirect often passes on the query of its link, and can then be written out again. */
export function revealed(hop: string, link: string): string {
  const candidate = split(hop)[0] + split(link)[1];
  return concealed(candidate) === hop ? candidate : hop;
}

/** Whether a page's title repeats some of what is concealed of these addresses. */
export function givesAway(title: string, urls: string[]): boolean {
  const secrets = urls.map((url) => percentDecoded(split(url)[1]).toLowerCase());
  const parts = secrets.flatMap((secret) => secret.match(TELLING_PART) ?? []);
  return parts.some((part) => title.toLowerCase().includes(part));
}
