import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { blankLogin, credentialsIn, type LoginForm } from "../../options/login.ts";

export type SiteSettings = Record<"owner" | "tags" | "profile" | "every", string>;

/** A site as its form holds it. */
interface SiteForm extends SiteSettings {
  url: string;
  name: string;
  reach: string;
  locale: string;
  parent: number | null;
  isList: boolean;
  /** Undefined while the site's stored list is being fetched. */
  urls: string | undefined;
  maxPages: number | null;
  scope: string;
  verify: string;
  edition: string;
  exclude: string;
  robots: boolean;
  login: LoginForm;
}

export const DEFAULT_SETTINGS: SiteSettings = { owner: "", tags: "", profile: "default", every: "weekly" };

export function formOf(site: CatalogueSite | undefined): SiteForm {
  const { maxPages, scope, verify, edition, exclude, robots } = site?.options ?? {};
  const isList = typeof site?.listed === "number";
  return {
    owner: site?.owner ?? "",
    tags: site?.tags.join(", ") ?? "",
    profile: site?.profile ?? DEFAULT_SETTINGS.profile,
    every: site ? (site.every ?? "") : DEFAULT_SETTINGS.every,
    url: site?.url ?? "",
    name: site?.name ?? "",
    reach: site?.reach ?? "",
    locale: site?.locale ?? "",
    parent: site?.parent ?? null,
    isList,
    urls: isList ? undefined : "",
    maxPages: typeof maxPages === "number" ? maxPages : null,
    scope: String(scope ?? ""),
    verify: String(verify ?? ""),
    edition: String(edition ?? ""),
    exclude: Array.isArray(exclude) ? exclude.join("\n") : "",
    robots: robots !== false,
    login: blankLogin(site?.login ? "kept" : "none"),
  };
}

/** The request's body: for an existing site, only what the user changed. Options that the form has no field for are kept. */
export function changesIn(form: SiteForm, site: CatalogueSite | undefined): Record<string, unknown> {
  const before = site && bodyOf(formOf(site), site.options);
  const fields = Object.entries(bodyOf(form, site?.options));
  const changed = fields.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before?.[name]));
  const login = credentialsIn(form.login);
  // A login never goes over a scheme that is only a guess, so the address that the form shows is sent with it.
  return {
    ...Object.fromEntries(changed),
    ...(login && { url: form.url }),
    ...((login || site?.login) && { login }),
  };
}

function bodyOf(form: SiteForm, kept: Record<string, unknown> = {}): Record<string, unknown> {
  const { isList, urls, maxPages, scope, verify, edition, exclude, robots, login: _login, ...fields } = form;
  const patterns = exclude
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const options = {
    ...kept,
    maxPages: maxPages ?? undefined,
    scope: scope || undefined,
    verify: verify || undefined,
    edition: edition.trim() || undefined,
    exclude: patterns.length > 0 ? patterns : undefined,
    robots: robots ? undefined : false,
  };
  return { ...fields, urls: isList ? urls : null, options };
}
