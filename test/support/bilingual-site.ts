// A small site in English and Arabic, as one is made by hand: parallel folders, `lang` and a switcher.

/** By path, each document's title in English and, if it is translated, in Arabic. */
const DOCUMENTS: Record<string, [en: string, ar?: string]> = {
  "": ["Noor Clinic", "عيادة النور"],
  "services/": ["Services", "الخدمات"],
  "services/eyes": ["Eye care", "طب العيون"],
  "services/children": ["Children", "طب الأطفال"],
  "services/scans": [
    "Scans",
    "MRI: التصوير بالرنين المغناطيسي والأشعة المقطعية وكل ما تحتاج إلى معرفته قبل موعدك",
  ],
  "news/": ["News", "الأخبار"],
  "news/opening": [
    "A new branch",
    "افتتاح فرعنا الجديد في وسط المدينة مع ساعات عمل أطول طوال أيام الأسبوع والعطلات",
  ],
  "news/awards": ["Our awards"],
  about: ["About us", "من نحن"],
  contact: ["Contact", "اتصل بنا"],
  jobs: ["Jobs"],
};

const LANGUAGES = [
  { lang: "en", name: "English", folder: "/", dir: "ltr" },
  { lang: "ar", name: "العربية", folder: "/ar/", dir: "rtl" },
];

export const BILINGUAL_PAGES = 21;

/** One link of the Arabic edition, to `/ar/prices`, is dead. */
export function bilingualSite(): Record<string, string> {
  const routes: Record<string, string> = {};
  for (const [at, { lang, folder, dir }] of LANGUAGES.entries()) {
    const paths = Object.keys(DOCUMENTS).filter((path) => DOCUMENTS[path][at]);
    const linksTo = (targets: string[]) =>
      targets.map((path) => `<li><a href="${folder}${path}">${DOCUMENTS[path][at]}</a>`).join("");
    const menu = linksTo(paths.filter((path) => !/\/./.test(path)));
    for (const path of paths) {
      const title = DOCUMENTS[path][at];
      const switcher = LANGUAGES.map(
        ({ name, folder }, other) => `<a href="${folder}${DOCUMENTS[path][other] ? path : ""}">${name}</a>`,
      );
      const below = paths.filter((each) => path.endsWith("/") && each !== path && each.startsWith(path));
      const dead = folder + path === "/ar/about" ? '<a href="/ar/prices">الأسعار</a>' : "";
      routes[folder + path] = `<!doctype html><html lang="${lang}" dir="${dir}"><meta charset="utf-8">
        <title>${title}</title><header><nav><ul>${menu}</ul></nav>${switcher.join(" ")}</header>
        <main><h1>${title}</h1><ul>${linksTo(below)}</ul>${dead}</main>`;
    }
  }
  return routes;
}
