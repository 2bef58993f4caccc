// The rules change from release to release. What only such a change explains is neither new nor mended.

/** Raise this whenever a change to the rules or their points gives an unchanged site other findings or grades. */
export const GRADE_VERSION = 4;
