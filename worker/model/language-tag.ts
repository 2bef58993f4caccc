/** The shape of a BCP 47 tag: a language of two or three letters, then subtags. */
const LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z\d]{1,8})*$/i;

export function isLanguageTag(tag: string): boolean {
  return LANGUAGE_TAG.test(tag);
}

/** The United Kingdom's code is GB, and search engines ignore the rest. */
export function isHreflang(tag: string): boolean {
  return tag.toLowerCase() === "x-default" || (isLanguageTag(tag) && !/-uk$/i.test(tag));
}

const AUDIENCE = /^([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?(?:-(?:valencia|\d[a-z\d]{3}))?$/i;
/** Unicode has names for these, but they are no countries' codes. */
const RESERVED_REGIONS = /^(eu|ez|qo|uk|un|xa|xb|zz)$/i;

const namesByType: Partial<Record<Intl.DisplayNamesType, Intl.DisplayNames>> = {};

function hasName(type: Intl.DisplayNamesType, code: string): boolean {
  namesByType[type] ??= new Intl.DisplayNames("en", { type, fallback: "none" });
  return namesByType[type].of(code) !== undefined;
}

/** Whether each part of an `hreflang` code names what it should. `jp` is a country, and English is `en`, not `eng`. */
export function namesAudience(tag: string): boolean {
  if (tag.toLowerCase() === "x-default") return true;
  const [, language, script, region] = AUDIENCE.exec(tag) ?? [];
  if (!language || !hasName("language", language)) return false;
  if (language.length === 3 && new Intl.Locale(language).language !== language.toLowerCase()) return false;
  if (script && !hasName("script", script)) return false;
  return !region || (hasName("region", region.toUpperCase()) && !RESERVED_REGIONS.test(region));
}
