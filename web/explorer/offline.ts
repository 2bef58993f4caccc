/** Whether this is the build that goes into an exported HTML file, which has no server behind it. */
export const OFFLINE = import.meta.env.MODE === "viewer";
