/** The name of the artifact that holds a page's screenshot, as a WebP image in base64. */
export const THUMBNAIL = "thumbnail";

export const THUMBNAIL_SIZE = { width: 320, height: 200 };
export const THUMBNAIL_TYPE = "image/webp";
/** What a node's `thumbnail` begins with. */
export const THUMBNAIL_PREFIX = `data:${THUMBNAIL_TYPE};base64,`;
