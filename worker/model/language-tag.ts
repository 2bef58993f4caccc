/** The shape of a BCP 47 tag: a language of two or three letters, then subtags. */
const LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z\d]{1,8})*$/i;

export function isLanguageTag(tag: string): boolean {
  return LANGUAGE_TAG.test(tag);
}

/** The United Kingdom's code is GB, and search engines ignore the rest. */
export function isHreflang(tag: string): boolean {
  return tag.toLowerCase() === "x-default" || (isLanguageTag(tag) && !/-uk$/i.test(tag));
}
