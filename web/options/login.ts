/** A login, a cookie or headers, as the API's secret options. */
export type Credentials = Record<string, string | string[]>;

export const LOGIN_WAYS = {
  none: "Nothing",
  form: "A login form",
  basic: "Basic authentication",
  cookie: "A cookie",
  header: "A header",
};

type LoginWay = keyof typeof LOGIN_WAYS;

/** What the fields of a login hold. With `kept`, the credentials that were given earlier stay as they are. */
export interface LoginForm {
  way: LoginWay | "kept";
  page: string;
  user: string;
  password: string;
  check: string;
  cookie: string;
  headers: { name: string; value: string }[];
}

/** The secret options that each stand for a way of logging in. */
const BY_OPTION: Record<string, { way: LoginWay; words: string }> = {
  loginForm: { way: "form", words: "a login form" },
  loginUrl: { way: "form", words: "a login address" },
  loginAcs: { way: "form", words: "the ACS login" },
  auth: { way: "basic", words: "basic authentication" },
  cookie: { way: "cookie", words: "a cookie" },
  header: { way: "header", words: "a header" },
};

const waysOf = (options: string[]): (typeof BY_OPTION)[string][] =>
  Object.entries(BY_OPTION).flatMap(([name, way]) => (options.includes(name) ? way : []));

/** Takes the names of the secret options that were set, which is all that the server tells. */
export function wayOf(options: string[]): LoginWay | undefined {
  return waysOf(options)[0]?.way;
}

/** As in "a login form and a cookie". */
export function describeLogin(options: string[]): string {
  return new Intl.ListFormat("en").format(waysOf(options).map(({ words }) => words));
}

export function blankLogin(way: LoginForm["way"] = "none"): LoginForm {
  const headers = [{ name: "Authorization", value: "" }];
  return { way, page: "", user: "", password: "", check: "", cookie: "", headers };
}

/** Null for none, and undefined if they are kept. */
export function credentialsIn(form: LoginForm): Credentials | null | undefined {
  const { way, page, password, check, cookie, headers } = form;
  const user = form.user.trim();
  switch (way) {
    case "kept":
      return undefined;
    case "none":
      return null;
    case "form":
      return {
        loginForm: page.trim(),
        loginPassword: password,
        ...(user && { loginUser: user }),
        ...(check.trim() && { loginCheck: check.trim() }),
      };
    case "basic":
      return { auth: `${user}:${password}` };
    case "cookie":
      // A browser's tools copy the header with its name.
      return { cookie: [cookie.replace(/^\s*cookie:/i, "").trim()] };
    case "header":
      return {
        header: headers
          .filter(({ name, value }) => name.trim() || value.trim())
          .map(({ name, value }) => `${name.trim().replace(/:$/, "")}: ${value.trim()}`),
      };
  }
}
