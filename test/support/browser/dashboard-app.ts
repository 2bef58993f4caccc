import { readFileSync } from "node:fs";
import type { Locator, Page } from "playwright-core";
import { button, eventually } from "./app.ts";

export const link = (page: Page | Locator, name: string | RegExp) =>
  page.getByRole("link", { name, exact: true });

/** The text of what a locator finds, each on one line. */
export async function texts(locator: Locator): Promise<string[]> {
  return (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
}

export const rowNames = (page: Page) => texts(page.locator("tbody a.name"));

export const toastSays = (page: Page, text: string) =>
  eventually(() => page.getByRole("status").innerText()).toContain(text);

/** Presses a dialog's button, which may have the same name as the one that opened it. */
export const confirm = (page: Page, name: string) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true }).click();

export async function chooseFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Choose a file").click(),
  ]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

export async function downloaded(page: Page, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, name).click()]);
  return readFileSync(await download.path());
}
