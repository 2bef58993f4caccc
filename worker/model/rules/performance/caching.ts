import type { Responded } from "../../store/entry.ts";
import { diminishing, faultsAt } from "../observations.ts";
import type { Rule } from "../rule.ts";
import { badAssetFinder, isServed } from "./delivery.ts";

const SHORTEST_SECONDS = 600;

const isShortLived = ({ delivery }: Responded): boolean =>
  (delivery?.cacheSeconds ?? Infinity) < SHORTEST_SECONDS;

export const caching: Rule = {
  id: "caching",
  category: "performance",
  label: "Resource that browsers may not keep",
  title: "Resources that browsers may not keep",
  advice: "Send images, scripts and stylesheets with a Cache-Control max-age of ten minutes or more.",
  needs: "headers",
  applies: isServed,
  dependsOn: "assets",
  points: 15,
  harm: diminishing,
  judge(crawl) {
    const assetsOf = badAssetFinder(crawl, isShortLived);
    return (page) => faultsAt(assetsOf(page));
  },
};
