import { expect, it } from "vitest";
import { MainText } from "../../worker/crawl/parse/html/main-text.ts";
import { groupEdits } from "../../worker/model/changes/edit-groups.ts";
import { pageNumberOf } from "../../worker/model/url/pager.ts";
import { saysNotFound } from "../../worker/model/vocabulary/not-found.ts";
import { graphOf } from "../support/crawl.ts";
import { page, serveSite } from "../support/site.ts";

function measure(...pieces) {
  const text = new MainText();
  for (const piece of pieces) text.add(piece, 0, piece.length);
  return text.measures();
}

it.each([
  ["ฉันชอบอ่านหนังสือ", 4],
  ["我们喜欢音乐。", 3],
  ["東京の大学 is open", 5],
  ["It’s a well-known “fact” — or two", 6],
])("counts the words of %s", (text, words) => {
  expect(measure(text).words).toBe(words);
  expect(measure(`${text} `, text).words).toBe(2 * words);
});

it.each([
  "Halaman tidak ditemukan",
  "Không tìm thấy trang",
  "صفحه مورد نظر یافت نشد",
  "عذرًا، الصفحة غير موجودة",
  "Stránka nebyla nalezena",
  "Сторінку не знайдено",
  "Az oldal nem található",
  "Sidan kunde inte hittas",
  "Siden blev ikke fundet",
  "Fant ikke siden",
  "Sivua ei löytynyt",
  "Pagina nu a fost găsită",
  "Η σελίδα δεν βρέθηκε",
  "העמוד לא נמצא",
  "ไม่พบหน้าที่คุณต้องการ",
  "पृष्ठ नहीं मिला",
])("takes “%s” for an error page", (title) => {
  expect(saysNotFound(`${title} | Acme`)).toBe(true);
});

it.each([
  "Printer tidak ditemukan",
  "Skrivaren hittades inte",
  "ไม่พบเครื่องพิมพ์",
  "الصفحة غير موجودة؟",
  "Sivu 404",
])("does not take “%s” for one", (title) => expect(saysNotFound(title)).toBe(false));

it.each(["seite", "halaman", "sivu", "صفحه", "หน้า"])("knows /%s/2 for a later page", (word) => {
  expect(pageNumberOf(encodeURI(`https://a.test/news/${word}/2/`))).toBe("2");
});

it("counts each page under its own language in spelling's notes", async () => {
  const switcher =
    "<a lang=de href=/de>Deutsch</a> <a lang=zh href=/zh>中文</a> <a lang=fr href=/fr>Français</a>";
  const quotation = "<p lang=de>Was du heute kannst besorgen, das verschiebe nicht auf morgen.";
  const site = await serveSite({
    "/": `<html lang=en>${page("Home")}${switcher}${quotation}`,
    "/de": `<html lang=de-AT>${page("Start")}${switcher}`,
    "/zh": `<html lang=zh><p>我们喜欢音乐。</p>`,
    "/fr": `<body lang=fr><p>Bienvenue chez nous, mes amis</p>${switcher}`,
  });
  const { graph } = await graphOf(site.url, { rules: "spelling" });
  expect(graph.notes).toEqual([
    "Spelling was not checked in languages without a dictionary: de (1 page), zh (1 page), fr (1 page).",
    "Spelling was not checked in passages that pages in another language hold: de (1 page).",
  ]);
});

it("does not hold a count of words against an older graph's count of characters", async () => {
  const site = await serveSite({ "/": "<p>我们喜欢音乐。" });
  const [after] = (await graphOf(site.url)).nodes;
  const before = { ...after, words: 6, segmented: undefined };
  expect(JSON.stringify(groupEdits([{ before, after, fields: ["text"] }]))).toContain("cannot be compared");
});

it("counts a long text at the rate of its beginning, and a few characters among others by twos", () => {
  expect(measure("我们喜欢音乐，".repeat(1000)).words).toBe(3000);
  expect(measure("word ".repeat(100), "ประเทศ").words).toBe(103);
});
