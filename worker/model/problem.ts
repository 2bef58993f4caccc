/** An RFC 9457 problem, with a `detail` that a person can act on. */
export interface Problem {
  status: number;
  title: string;
  detail: string;
  /** Seconds until trying again will work. */
  retryAfter?: number;
}

const TITLES = {
  400: "Bad request",
  401: "Token needed",
  403: "Not allowed",
  404: "Not found",
  405: "Method not allowed",
  409: "Conflict",
  413: "Too large",
  429: "Too many requests",
  500: "Internal error",
  502: "The site could not be crawled",
  504: "The site did not answer in time",
} as const;

export type ProblemStatus = keyof typeof TITLES;

/** Why something that a user asked for cannot be done. Any other error is a bug. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(status: ProblemStatus, detail: string, retryAfter?: number) {
    super(detail);
    this.problem = { status, title: TITLES[status], detail, retryAfter };
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  console.error(error);
  return new Refusal(500, "Something went wrong inside sitelume. Try again; its log has the cause.").problem;
}
