// What a search passes over: the small words of a question, and the ends by which a word's forms differ.

const SMALL_WORDS: Record<string, string> = {
  en: "a an the i you we my it how what which where when why do does is are can should to of in on for with from by and or",
  es: "el la los las un una yo mi se cómo qué cuál dónde cuándo es puedo de del en a con por para y o",
  de: "der die das den dem ein eine einen ich man mein wie was wo wann warum ist kann zu in im mit für von und oder",
  fr: "le la les un une je mon on comment que quel quelle où quand pourquoi est de du des en à avec pour et ou",
  pt: "o a os as um uma eu meu como que qual onde quando é posso de do da em no na com por para e ou",
  ru: "я мне как что какой где когда почему можно ли в на с для из и или",
  ja: "どう どうやって どこ いつ なぜ 何 方法 やり方 について ください できる",
  zh: "如何 怎么 怎麼 怎样 怎樣 什么 什麼 为什么 為什麼 哪里 哪裡 我 要 能 可以 是 的 了 在 中 和 吗 嗎 呢",
  ar: "كيف كيفية ما ماذا هل أين متى لماذا أنا هو هي يمكن يمكنني في من على إلى عن مع أو و",
};

/** These are asked in on any site. The others' small words are also words of English, such as `die` and `comment`. */
const ALWAYS_KNOWN = ["en", "ru", "ja", "zh", "ar"];

/** With spaces between them. `lang` is the site's. */
export function smallWords(lang = ""): string {
  const languages = [...ALWAYS_KNOWN, lang.slice(0, 2).toLowerCase()];
  return languages.map((language) => SMALL_WORDS[language] ?? "").join(" ");
}

/** Japanese writes its particles and the ends of its verbs in these, straight after a word. */
export const PARTICLE = /^\p{sc=Hiragana}{1,2}$/u;

/** Arabic joins its article, and a preposition before that, to the word. */
const ARTICLE = /^(?:[وف]?[بك]?ال|[وف]?لل)(?=...)/;

const ENDINGS = [
  /(?<=[a-z]{3})(?:(?:ic)?at(?:e[sd]?|ing|ions?)|ions?|ings?|ie[sd]|e[sd]?|s|y)$/,
  // "Stopped" has one letter more than "stop".
  /(?<=[a-z]{2}([a-z]))\1$/,
  /(?<=...)(?:ات|ون|ين|ان|ها|ه|ي)$/,
  /(?<=\p{sc=Han})\p{sc=Hiragana}+$|(?<=...)ー$/u,
];

export const withoutArticle = (word: string): string => word.replace(ARTICLE, "");

/** What a word has in common with its other forms, and is always a part of it. The word must be folded. */
export function stemOf(word: string): string {
  return ENDINGS.reduce((stem, ending) => stem.replace(ending, ""), withoutArticle(word));
}
