import { extname } from "node:path";
import { Refusal } from "../../../worker/model/problem.ts";

/** The formats, the default first, each with the endings of the files that are written in it. */
const ENDINGS = {
  text: [".txt"],
  json: [".json"],
  markdown: [".md", ".markdown"],
  csv: [".csv"],
  html: [".html", ".htm"],
};

export type AuditFormat = keyof typeof ENDINGS;

export const AUDIT_FORMATS = Object.keys(ENDINGS) as AuditFormat[];

export interface AuditOutput {
  /** `-` is stdout. */
  file: string;
  format: AuditFormat;
}

/** A file's name chooses its format. `asked` is for a lone file, and for those whose names say nothing. */
export function outputsOf(files = ["-"], asked: AuditFormat | undefined): AuditOutput[] {
  return [...new Set(files)].map((file) => {
    const ending = extname(file).toLowerCase();
    if (ending === ".pdf")
      throw new Refusal(400, `Cannot write ${file}. Write report.html, and print that to PDF in a browser.`);
    const named = AUDIT_FORMATS.find((format) => ENDINGS[format].includes(ending));
    return { file, format: (files.length === 1 ? (asked ?? named) : (named ?? asked)) ?? "text" };
  });
}
