export const CATEGORIES = ["links", "accessibility", "discoverability", "performance", "freshness"] as const;
export type Category = (typeof CATEGORIES)[number];
