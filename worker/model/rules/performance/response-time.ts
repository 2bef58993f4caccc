import type { Rule } from "../rule.ts";
import { isServed } from "./delivery.ts";

export const responseTime: Rule = {
  id: "response-time",
  category: "performance",
  label: "Page that answers slowly",
  title: "Pages that answer slowly",
  advice: "Cache the page on the server or at a CDN, or profile the code that builds it.",
  applies: isServed,
  points: 40,
  threshold: "responseMs",
  judge:
    () =>
    ({ response: { ms } }) => ({ value: ms, detail: `${ms.toLocaleString("en")} ms` }),
};
