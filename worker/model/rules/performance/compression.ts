import type { Responded } from "../../store/entry.ts";
import { diminishing, faultsAt } from "../observations.ts";
import type { Rule } from "../rule.ts";
import { badAssetFinder, isServed } from "./delivery.ts";

/** A body that fits in one packet gains nothing from compression. */
const PACKET_BYTES = 1400;
const TEXT_TYPE = /^text\/|script|json|xml/;

export const compression: Rule = {
  id: "compression",
  category: "performance",
  label: "Text sent without compression",
  title: "Text sent without compression",
  advice: "Turn on gzip or Brotli for HTML, CSS, JavaScript and SVG.",
  needs: "headers",
  applies: isServed,
  dependsOn: "assets",
  points: 20,
  harm: diminishing,
  judge(crawl) {
    const assetsOf = badAssetFinder(crawl, isUncompressed);
    return (page) => {
      const itself = isUncompressed(page.response) ? [{ line: 0, text: page.entry.url }] : [];
      return faultsAt([...itself, ...assetsOf(page)]);
    };
  },
};

function isUncompressed({ type, bytes, delivery }: Responded): boolean {
  // A body of unknown length was streamed, which small ones seldom are.
  return delivery?.compressed === false && TEXT_TYPE.test(type) && (bytes ?? Infinity) > PACKET_BYTES;
}
