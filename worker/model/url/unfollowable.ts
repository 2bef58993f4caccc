/** Why no visitor can follow a link, and what was meant, if that is certain. */
export interface Unfollowable {
  message: string;
  fix?: string;
}

const ON_DISK = /^(file:|[a-z]:(\\|\/(?!\/)|%5C))/i;
/** Read as a URL, `localhost:3000/a` has the scheme `localhost`. */
const HOST_AND_PORT = /^(localhost|[a-z\d-]+(\.[a-z\d-]+)+):\d{2,5}([/?#]|$)/i;
const SCHEME = /^([a-z][a-z\d+.-]{1,11}):(.*)$/i;

/** Apps register schemes of their own, so one that is merely unknown is no fault. */
export function whyUnfollowable(href: string): Unfollowable | undefined {
  if (ON_DISK.test(href)) return { message: "A path on the author's disk, which no visitor can open" };
  if (HOST_AND_PORT.test(href)) return { message: "Not a valid URL: it lacks http:// or https://" };
  const [, written = "", rest = ""] = SCHEME.exec(href) ?? [];
  const meant = schemeMeant(written.toLowerCase(), rest);
  return meant
    ? { message: `Not a valid URL: the scheme "${written}" is mistyped`, fix: `${meant}:${rest}` }
    : undefined;
}

function schemeMeant(scheme: string, rest: string): string | undefined {
  if (["http", "https", "mailto"].includes(scheme)) return undefined;
  if (rest.startsWith("//")) {
    const isWeb =
      /^(https?){2}$/.test(scheme) || isOneSlipFrom("http", scheme) || isOneSlipFrom("https", scheme);
    if (isWeb) return /s.?$/.test(scheme) ? "https" : "http";
  }
  const isMail = /^(e-?)?mail$/.test(scheme) || isOneSlipFrom("mailto", scheme);
  return isMail && /^[^/]+@/.test(rest) ? "mailto" : undefined;
}

/** Whether one letter was added, dropped or changed, or two were swapped. */
function isOneSlipFrom(word: string, typed: string): boolean {
  let same = 0;
  while (same < word.length && word[same] === typed[same]) same++;
  const [wanted, got] = [word.slice(same), typed.slice(same)];
  const swapped = got.charAt(1) + got.charAt(0) + got.slice(2);
  return [got.slice(1), swapped].includes(wanted) || [got, got.slice(1)].includes(wanted.slice(1));
}
