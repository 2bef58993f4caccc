/** This is the build that goes into an exported HTML file, with no server behind it. */
export const OFFLINE = import.meta.env.MODE === "viewer";
