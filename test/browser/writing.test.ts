import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { button, exported, mapOf, useApp } from "../support/browser/app.ts";
import { serveSite } from "../support/site.ts";

const app = useApp();

const TITLES = [
  "افتتاح فرعنا الجديد في وسط المدينة مع ساعات عمل أطول طوال أيام الأسبوع والعطلات",
  "MRI: التصوير بالرنين المغناطيسي والأشعة المقطعية وكل ما تحتاج إلى معرفته قبل موعدك",
  "המדריך המלא להתקנת התוכנה ולהגדרתה בכל מערכות ההפעלה הנפוצות ובשרתים מרוחקים",
];

async function openSite(beforeLoad?: () => void) {
  const links = TITLES.map((_, at) => `<a href="/${at}">${at}</a>`).join(" ");
  const pages = TITLES.map((title, at) => [`/${at}`, `<meta charset="utf-8"><title>${title}</title>`]);
  const site = await serveSite({ "/": `<title>Home</title>${links}`, ...Object.fromEntries(pages) });
  const page = await app.open("/");
  if (beforeLoad) await page.addInitScript(beforeLoad);
  await page.goto(`${app.server.origin}/visual/${site.url}`);
  await mapOf(page, 4);
  return page;
}

test("the canvas sets a cut Arabic or Hebrew label from the right", async () => {
  const page = await openSite(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    globalThis.painted = {};
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      globalThis.painted[text] = this.direction;
      fillText.call(this, text, ...place);
    };
  });
  const painted = await page.evaluate(() => globalThis.painted);
  const cut = Object.keys(painted).filter((text) => text.endsWith("…"));
  expect(cut.map((text) => painted[text])).toEqual(["rtl", "rtl", "rtl"]);
  expect(painted.Home).toBe("ltr");
});

test("in the SVG its ellipsis is leftmost, and it keeps off the pages", async () => {
  const { bytes } = await exported(await openSite(), "SVG");
  const page = await app.newPage();
  await page.setContent(bytes.toString());
  const cut = await page.locator("text", { hasText: "…" }).evaluateAll((texts: SVGTextElement[]) =>
    texts.map((text) => {
      const box = text.getBoundingClientRect();
      const dots = [...document.querySelectorAll("circle")].map((dot) => dot.getBoundingClientRect());
      return {
        isLeftmost: text.getExtentOfChar(text.getNumberOfChars() - 1).x < text.getBBox().x + 2,
        isOnPage: dots.some(
          (dot) =>
            dot.left < box.right && dot.right > box.left && dot.top < box.bottom && dot.bottom > box.top,
        ),
      };
    }),
  );
  expect(cut).toEqual(Array(3).fill({ isLeftmost: true, isOnPage: false }));
});

/** Whether a text is too long for its box, and its first letter is what stays in sight. */
function isCutAtItsEnd(name: Locator): Promise<boolean> {
  return name.evaluate((element) => {
    const range = document.createRange();
    range.setStart(element.firstChild, 0);
    range.setEnd(element.firstChild, 1);
    const [first, box] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
    return (
      element.scrollWidth > element.clientWidth && first.right <= box.right + 1 && first.left > box.right - 60
    );
  });
}

test("the panel and the table keep its beginning in sight", async () => {
  const page = await openSite();
  await button(page, "Table").click();
  for (const title of TITLES) {
    const cell = page.getByRole("table").getByText(title);
    expect(await isCutAtItsEnd(cell), title).toBe(true);
    await cell.click();
    expect(await isCutAtItsEnd(page.getByRole("tabpanel").getByRole("button").getByText(title)), title).toBe(
      true,
    );
  }
});
