import { serveSite } from "./site.ts";

export const PAGESPEED_KEY = "a-secret-key";

const json = (status, body) => ({
  status,
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});
export const apiError = (code, message) => json(code, { error: { code, message } });
export const report = (score, more) =>
  json(200, { lighthouseResult: { categories: { performance: { score } }, ...more } });

/** Version 5 of the PageSpeed Insights API, as documented. `answer` gets the address that is asked about. */
export function servePageSpeed(answer) {
  return serveSite({
    "*": (request) => {
      const { pathname, searchParams: query } = new URL(request.url, "http://mock");
      if (pathname !== "/pagespeedonline/v5/runPagespeed") return { status: 404 };
      if (query.get("key") !== PAGESPEED_KEY)
        return apiError(400, "API key not valid. Please pass a valid API key.");
      const isValid =
        /^https?:\/\//.test(query.get("url")) &&
        ["MOBILE", "DESKTOP"].includes(query.get("strategy")) &&
        query.get("category") === "PERFORMANCE";
      return isValid ? answer(query.get("url")) : apiError(400, "Request contains an invalid argument.");
    },
  });
}
