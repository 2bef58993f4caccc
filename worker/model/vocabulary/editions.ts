import { Vocabulary } from "./vocabulary.ts";

/**
 * What each language calls itself, and then its English name. `Intl` knows most of these, but asking it for all would
 * load the data of each language in every crawl. A language that is not here is still known by `lang` and `hreflang`.
 */
const NAMES = {
  ar: ["العربية عربي", "arabic"],
  bg: ["български", "bulgarian"],
  bn: ["বাংলা", "bengali"],
  ca: ["català", "catalan"],
  cs: ["čeština česky", "czech"],
  cy: ["cymraeg", "welsh"],
  da: ["dansk", "danish"],
  de: ["deutsch", "german"],
  el: ["ελληνικά", "greek"],
  en: ["english", "english"],
  es: ["español espanol castellano", "spanish"],
  et: ["eesti", "estonian"],
  eu: ["euskara", "basque"],
  fa: ["فارسی", "persian"],
  fi: ["suomi suomeksi", "finnish"],
  fr: ["français francais", "french"],
  he: ["עברית", "hebrew"],
  hi: ["हिन्दी हिंदी", "hindi"],
  hr: ["hrvatski", "croatian"],
  hu: ["magyar", "hungarian"],
  id: ["indonesia", "indonesian"],
  it: ["italiano", "italian"],
  ja: ["日本語", "japanese"],
  ko: ["한국어", "korean"],
  lt: ["lietuvių", "lithuanian"],
  lv: ["latviešu", "latvian"],
  nl: ["nederlands", "dutch"],
  no: ["norsk", "norwegian"],
  pl: ["polski", "polish"],
  pt: ["português portugues", "portuguese"],
  ro: ["română", "romanian"],
  ru: ["русский", "russian"],
  sk: ["slovenčina slovensky", "slovak"],
  sl: ["slovenščina", "slovenian"],
  sr: ["српски srpski", "serbian"],
  sv: ["svenska", "swedish"],
  th: ["ไทย ภาษาไทย", "thai"],
  tr: ["türkçe", "turkish"],
  uk: ["українська", "ukrainian"],
  vi: ["việt", "vietnamese"],
  zh: ["中文 中文版 简体中文 繁體中文 正體中文 简体 繁體", "chinese"],
} satisfies Record<string, [own: string, english: string]>;

interface NamedLanguage {
  language: string;
  /** The word is of that language itself. */
  isOwn: boolean;
}

/** By a word in lower case. */
export const LANGUAGE_NAMES = new Map<string, NamedLanguage>();
for (const [language, [own, english]] of Object.entries(NAMES)) {
  LANGUAGE_NAMES.set(english, { language, isOwn: false });
  for (const name of own.split(" ")) LANGUAGE_NAMES.set(name, { language, isOwn: true });
}

export const isCommonLanguage = (code: string): boolean => Object.hasOwn(NAMES, code);

/** Codes that a menu as often uses for a department or a place. */
export const AMBIGUOUS_CODES: ReadonlySet<string> = new Set(["ca", "cs", "eu", "hr", "id", "it", "no", "uk"]);

/** Names of the version that readers should use, the surest first. */
export const CURRENT_VERSIONS = ["stable", "current", "latest"];
export const COMING_VERSIONS = ["next", "dev", "devel", "main", "master", "nightly", "beta", "unstable"];
/** A book's versions are counted in words, as in `second-edition`. */
export const ORDINALS = [
  "first",
  "second",
  "third",
  "fourth",
  "fifth",
  "sixth",
  "seventh",
  "eighth",
  "ninth",
];

/** Folders whose numbered children are things of their own, however alike their pages are. */
export const SERIES_WORDS = new Vocabulary(() => ({
  series: {
    en: "release, releases, release notes, changelog, news, blog, download, downloads, product, products, model, models, chapter, chapters",
    es: "lanzamientos, noticias, descargas, productos, modelos",
    de: "Neuigkeiten, Produkte, Modelle, Kapitel",
    fr: "actualités, téléchargements, produits, modèles",
  },
}));
