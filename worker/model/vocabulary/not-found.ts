import { Vocabulary } from "./vocabulary.ts";

const WORDS = new Vocabulary(() => ({
  missing: {
    en: "not found, cannot be found, can't be found, could not be found, couldn't be found, does not exist, doesn't exist",
    es: "no encontrada, no encontrado, no se encuentra, no se encontró, no se ha encontrado, no se pudo encontrar, no se ha podido encontrar, no existe",
    de: "nicht gefunden, existiert nicht, gibt es nicht",
    ja: "見つかりません, 存在しません",
    fr: "introuvable, non trouvée, non trouvé, n'existe pas, n'a pas été trouvée",
    pt: "não encontrada, não encontrado, não foi encontrada, não pode ser encontrada, não existe",
    ru: "не найдена, не найден, не найдено, не существует",
    it: "non trovata, non trovato, non è stata trovata, non esiste",
    nl: "niet gevonden, bestaat niet",
    pl: "nie znaleziono, nie znaleziona, nie została znaleziona, nie odnaleziono, nie istnieje",
    tr: "bulunamadı, mevcut değil",
    zh: "未找到, 没找到, 找不到, 没有找到, 沒有找到, 不存在",
    ko: "찾을 수 없습니다, 찾을 수 없음, 존재하지 않습니다",
    id: "tidak ditemukan, tidak dapat ditemukan, tak ditemukan, tidak dijumpai",
    vi: "không tìm thấy, không được tìm thấy, không tồn tại",
    fa: "یافت نشد, پیدا نشد, وجود ندارد",
    ar: "غير موجودة, غير موجود, لم يتم العثور على, تعذر العثور على",
    cs: "nenalezena, nenalezeno, nenalezen, nebyla nalezena, neexistuje",
    sk: "nenájdená, nebola nájdená, sa nenašla",
    uk: "не знайдено, не знайдена, не існує",
    hu: "nem található, nem létezik",
    sv: "hittades inte, hittades ej, kunde inte hittas, kan inte hittas, finns inte",
    da: "ikke fundet, findes ikke, kunne ikke findes, kan ikke findes",
    nb: "ikke funnet, finnes ikke, fant ikke, finner ikke",
    fi: "ei löytynyt, ei löydy, ei ole olemassa",
    ro: "negăsită, nu a fost găsită, nu există",
    el: "δεν βρέθηκε, δε βρέθηκε, δεν υπάρχει",
    he: "לא נמצא, אינו קיים, לא קיים",
    th: "ไม่พบ",
    hi: "नहीं मिला, नहीं मिली, मौजूद नहीं है",
    bg: "не е намерена, не е открита, не съществува",
    hr: "nije pronađena, ne postoji, није пронађена, не постоји",
  },
  error: {
    en: "error, oops, sorry",
    es: "lo sentimos, vaya",
    de: "Fehler, hoppla, ups, Entschuldigung",
    ja: "エラー, 申し訳ありません, 申し訳ございません",
    fr: "erreur, oups, désolé",
    pt: "erro, ops, desculpe",
    ru: "ошибка, извините, к сожалению",
    it: "errore, spiacenti",
    nl: "fout, oeps",
    pl: "błąd, przepraszamy",
    tr: "hata, hatası, üzgünüz",
    zh: "错误, 錯誤, 抱歉, 对不起",
    ko: "오류, 죄송합니다",
    id: "kesalahan, galat, maaf",
    vi: "lỗi, xin lỗi, rất tiếc",
    fa: "خطا, خطای, متاسفانه",
    ar: "خطأ, عذرا, عفوا",
    cs: "chyba, omlouváme se",
    uk: "помилка, вибачте, на жаль",
    hu: "hiba, hoppá, sajnáljuk",
    sv: "fel, hoppsan, tyvärr",
    da: "fejl, beklager",
    nb: "feil",
    fi: "virhe, valitettavasti",
    ro: "eroare, ne pare rău",
    el: "σφάλμα, λυπούμαστε",
    he: "שגיאה, אופס, מצטערים",
    th: "ข้อผิดพลาด, ขออภัย",
    hi: "त्रुटि, क्षमा करें",
    bg: "грешка",
    hr: "greška, pogreška",
  },
  /** What a site may lack, and the small words around it. A printer that is not found is a help page's subject. */
  page: {
    en: "page, file, document, article, product, the, this, that, requested, was",
    es: "página, archivo, documento, artículo, producto, la, el, esta, solicitada",
    de: "Seite, Datei, Dokument, Artikel, Produkt, die, diese, angeforderte, gesuchte, wurde, konnte, kann, werden, leider",
    ja: "ページ, ファイル, 記事, 商品, お探しの, 指定された, この, が, は, でした",
    fr: "fichier, produit, cette, demandée, est",
    pt: "arquivo, artigo, produto, a, essa",
    ru: "страница, страницы, файл, документ, статья, товар, такой, эта, запрашиваемая",
    it: "articolo, prodotto, questa, richiesta",
    nl: "bestand, de, deze, kon, kan, worden",
    pl: "strona, strony, plik, pliku, produktu, ta, taka",
    tr: "sayfa, dosya, ürün, bu, aradığınız",
    zh: "页面, 頁面, 网页, 網頁, 文件, 文章, 该, 此, 您访问的",
    ko: "페이지, 파일, 상품, 요청하신, 를, 을, 가",
    id: "halaman, laman, berkas, produk, ini, yang Anda cari",
    vi: "trang, bài viết, sản phẩm, này, bạn tìm kiếm",
    fa: "صفحه, برگه, مورد نظر, شما, این",
    ar: "الصفحة, صفحة, الملف, هذه, المطلوبة",
    cs: "stránka, soubor, tato, požadovaná",
    sk: "súbor",
    uk: "сторінка, сторінку, сторінки, такої, цю",
    hu: "oldal, az, keresett, kért",
    sv: "sidan, sida, filen, den, här",
    da: "siden, side, denne, blev",
    nb: "ble",
    fi: "sivua, tiedostoa, etsimääsi, hakemaasi",
    ro: "fișierul, această, căutată",
    el: "σελίδα, η, αυτή, που ζητήσατε",
    he: "דף, הדף, עמוד, העמוד, המבוקש",
    th: "หน้า, เว็บ, เพจ, นี้, ที่, คุณ, ต้องการ, ค้นหา",
    hi: "पृष्ठ, पेज, यह",
    bg: "страницата, тази",
    hr: "stranica, tražena",
  },
}));

const TITLE_SEPARATOR = /\s[-–—·•:]\s|:\s|[|｜：]/;
const LONGEST_NOTICE = 80;

/** Whether a part of a title or a heading says nothing but "not found". An article about 404s says more. */
export function saysNotFound(title = ""): boolean {
  return title.split(TITLE_SEPARATOR).some(isNotice);
}

function isNotice(text: string): boolean {
  const words = text.replace("404", " ");
  if (text.length > LONGEST_NOTICE || /[\d?？؟]/.test(words)) return false;
  const said = new Set<string>();
  for (const meaning of WORDS.meaningsIn(words)) {
    if (!meaning) return false;
    said.add(meaning);
  }
  // "Page 404" lies in a long list, and "#404" in a tracker.
  return said.has("missing") || (words !== text && !said.has("page") && !/[#$€£№]/.test(text));
}
