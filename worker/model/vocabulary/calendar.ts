import { LANGUAGES, type Terms, Vocabulary } from "./vocabulary.ts";

/** The words of a calendar's addresses and titles. */
export const CALENDAR_WORDS = new Vocabulary(() => ({
  year: {
    en: "year",
    es: "año",
    de: "Jahr",
    fr: "année",
    ru: "год, года",
    it: "anno",
    nl: "jaar",
    pl: "rok",
    tr: "yıl",
  },
  /** With a number, these name a date. German's day is left out, since it is every blog's `tag`. */
  calendar: {
    en: "cal, calendar, calendars, agenda, day, week, month, date",
    es: "calendario, día, semana, mes, fecha",
    de: "Kalender, Woche, Monat, Datum",
    ja: "カレンダー",
    fr: "calendrier, jour, semaine, mois",
    ru: "календарь, день, неделя, месяц, дата, kalendar",
    it: "giorno, settimana, mese",
    nl: "dag, maand",
    pl: "kalendarz, kalendarium, dzień, tydzień, miesiąc",
    tr: "takvim, gün, hafta",
    zh: "日历, 日曆",
    ko: "달력, 캘린더",
  },
}));

/** The rest of a date. Asking `Intl` for these takes a while, and few addresses have a word where they could stand. */
export const DATE_WORDS = new Vocabulary(() => ({
  // Other languages' short names are common words, such as `set` and `out`.
  month: datesIn((language) => [
    { month: "long" },
    ...(language === "en" ? [{ month: "short" } as const] : []),
  ]),
  /** The rest of a date as it is written out, with its weekday. */
  inDate: datesIn(() => [{ dateStyle: "full" }, { weekday: "short", month: "short", day: "numeric" }]),
  view: { en: "view, list, ical, ics, sept, tues, thurs, st, nd, rd, th" },
}));

/** The words with which each language writes dates in some styles. */
function datesIn(stylesOf: (language: string) => Intl.DateTimeFormatOptions[]): Terms {
  // The first days of a year's months fall on every weekday.
  const days = Array.from({ length: 12 }, (_, month) => Date.UTC(2001, month));
  const wordsIn = (language: string): string[] =>
    stylesOf(language).flatMap((style) => {
      const dates = new Intl.DateTimeFormat(language, { ...style, timeZone: "UTC" });
      return days.flatMap((day) => dates.format(day).match(/\p{L}{2,}/gu) ?? []);
    });
  return Object.fromEntries(LANGUAGES.map((language) => [language, wordsIn(language).join()]));
}
