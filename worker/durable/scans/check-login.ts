import {
  assertLoggedIn,
  findPrivatePages,
  openedPages,
  type PrivatePage,
} from "../../crawl/outage/private-pages.ts";
import { Refusal } from "../../model/problem.ts";
import { isLoginPage } from "../../model/store/pages/likeness.ts";
import { inSteps } from "../in-steps.ts";
import { connect } from "../jobs/connection.ts";
import { withoutSecrets } from "../jobs/job-record.ts";
import type { StoredJob } from "../jobs/job-runner.ts";

interface CheckedLogin {
  /** The job with its credentials and cookies in its record, for the requests that follow its crawl. Never store that. */
  job: StoredJob;
  privatePages: PrivatePage[];
}

/** Throws a Refusal if a finished crawl was not logged in to its end, and so must not be graded. */
export async function checkLogin(env: Env, job: StoredJob, earlier: PrivatePage[]): Promise<CheckedLogin> {
  const { store, record, secrets } = job;
  const access = await secrets.open(record);
  const opened = await inSteps(openedPages(store, record.target.url));
  const { session: stranger } = connect(env, withoutSecrets(access), undefined);
  const { session } = connect(env, access, { confinesLogin: true });
  for (const { scripts } of [stranger, session])
    scripts.mode ??= store.start?.options.render === "auto" ? "auto" : "never";
  try {
    const found = await findPrivatePages(stranger, store, opened);
    const all = new Map([...earlier, ...found].map((page) => [page.url, page]));
    const pages = [...all.values()];
    const hasLasted = await assertLoggedIn(session, store.start?.scope ?? null, pages);
    // A crawl notices a login page at once, but may have taken any other answer for a page's own.
    if (!hasLasted && !pages.every(({ shut }) => isLoginPage(shut.page)))
      throw new Refusal(409, "The session ended during the scan.");
    return {
      job: { ...job, record: { ...record, ...access, cookies: session.cookies.save() } },
      privatePages: found.length > 0 ? found : earlier,
    };
  } finally {
    stranger.interrupt("cancelled");
    session.interrupt("cancelled");
  }
}
