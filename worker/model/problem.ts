/** Each status, with its title and the code of a problem that has none of its own. */
const STATUSES = {
  400: ["Bad request", "invalid"],
  401: ["Token needed", "token-needed"],
  403: ["Not allowed", "forbidden"],
  404: ["Not found", "not-found"],
  405: ["Method not allowed", "wrong-method"],
  409: ["Conflict", "conflict"],
  413: ["Too large", "too-large"],
  429: ["Too many requests", "too-soon"],
  500: ["Internal error", "internal"],
  502: ["The site could not be crawled", "site-failed"],
  504: ["The site did not answer in time", "timeout"],
} as const;

export const PROBLEM_CODES = [
  ...Object.values(STATUSES).map(([, code]) => code),
  "unknown-option",
  "ambiguous-date",
  "wrong-token",
  "wrong-link",
  "private-address",
  "robots",
  "login",
] as const;

export type ProblemStatus = keyof typeof STATUSES;
export type ProblemCode = (typeof PROBLEM_CODES)[number];

/** What is wrong with one input, in words that follow its name, such as "must be a number". */
export interface Flaw {
  field: string;
  flaw: string;
}

/** An RFC 9457 problem, with a `detail` that a person can act on. */
export interface Problem {
  status: number;
  title: string;
  detail: string;
  /** What went wrong, for programs. Only a problem that the web app makes itself has none. */
  code?: ProblemCode;
  /** The input at fault, or the first of several. */
  field?: string;
  /** Every input at fault, if `detail` says nothing else. */
  flaws?: Flaw[];
  /** `detail` without its advice, if that advice does not suit every interface. */
  reason?: string;
  /** Seconds until trying again will work. */
  retryAfter?: number;
}

type Particulars = Omit<Problem, "status" | "title" | "detail"> & { advice?: string };

/** Why something that a user asked for cannot be done. Any other error is a bug. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(status: ProblemStatus, reason: string, { advice, ...particulars }: Particulars = {}) {
    super(advice ? `${reason} ${advice}` : reason);
    const [title, code] = STATUSES[status];
    this.problem = { status, title, detail: this.message, code, ...(advice && { reason }), ...particulars };
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  console.error(error);
  return new Refusal(500, "Something went wrong inside sitelume. Try again; its log has the cause.").problem;
}
